//! Accepting connections. `axum::serve` would let idle or stalled ones pile up without end.

use crate::log;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tower_layer::Layer;

/// Any more wait to be accepted.
const MOST_CONNECTIONS: usize = 512;

/// Those that fetch the game, which are not counted among the others until there are more.
const MOST_DOWNLOADS: usize = 2048;

const MOST_HEADER_BYTES: usize = 32 << 10;

/// Also how long an idle connection is kept.
const HEADER_TIME: Duration = Duration::from_secs(15);

/// After this a connection takes no new request, and it has as long again to finish its last.
const LIFETIME: Duration = Duration::from_secs(90);

/// A download of the game has up to so many lifetimes, if it moves in each.
const DOWNLOAD_LIFETIMES: u32 = 40;

pub struct Connection {
    place: Mutex<OwnedSemaphorePermit>,
    download_places: Arc<Semaphore>,
    has_downloaded: AtomicBool,
}

impl Connection {
    fn new(place: OwnedSemaphorePermit, download_places: Arc<Semaphore>) -> Self {
        Self {
            place: place.into(),
            download_places,
            has_downloaded: false.into(),
        }
    }

    /// Some more of the game has been sent.
    pub fn note_download(&self) {
        self.has_downloaded.store(true, Ordering::Relaxed);
        let mut place = self.place.lock().unwrap_or_else(PoisonError::into_inner);
        if !Arc::ptr_eq(place.semaphore(), &self.download_places)
            && let Ok(other) = self.download_places.clone().try_acquire_owned()
        {
            *place = other;
        }
    }

    /// Waits for its last answer to go out.
    async fn finish(&self, answer: impl Future, lifetime: Duration) {
        let mut answer = pin!(answer);
        for _ in 1..DOWNLOAD_LIFETIMES {
            self.has_downloaded.store(false, Ordering::Relaxed);
            let is_sent = timeout(lifetime, &mut answer).await.is_ok();
            if is_sent || !self.has_downloaded.load(Ordering::Relaxed) {
                return;
            }
        }
    }
}

/// A download holds a socket and a file, and the usual soft limit is 1,024 in all.
#[cfg(unix)]
fn allow_enough_files() {
    let enough = (2 * (MOST_CONNECTIONS + MOST_DOWNLOADS) + 1024) as libc::rlim_t;
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: each call is given a whole `rlimit`, and keeps no pointer to it.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 && limit.rlim_cur < enough {
            limit.rlim_cur = enough.min(limit.rlim_max);
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
        }
    }
}

pub async fn accept(listener: TcpListener, router: Router) {
    #[cfg(unix)]
    allow_enough_files();
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    let download_places = Arc::new(Semaphore::new(MOST_DOWNLOADS));
    while let Ok(place) = places.clone().acquire_owned().await {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let connection = Connection::new(place, download_places.clone());
                tokio::spawn(converse(stream, peer, connection.into(), router.clone()));
            }
            Err(error) => {
                log(format_args!("A connection was not accepted: {error}"));
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    connection: Arc<Connection>,
    router: Router,
) {
    let _ = stream.set_nodelay(true);
    let service = (Extension(peer), Extension(connection.clone())).layer(router);
    let talk = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(MOST_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));
    let mut talk = pin!(talk);
    if timeout(LIFETIME, &mut talk).await.is_err() {
        talk.as_mut().graceful_shutdown();
        connection.finish(talk, LIFETIME).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::future::poll_fn;
    use std::task::Poll;

    fn connection(places: &Arc<Semaphore>, download_places: &Arc<Semaphore>) -> Connection {
        let place = places.clone().try_acquire_owned().unwrap();
        Connection::new(place, download_places.clone())
    }

    #[test]
    fn a_download_gives_up_its_place_while_downloads_have_room() {
        let (places, downloads) = (Arc::new(Semaphore::new(2)), Arc::new(Semaphore::new(1)));
        let free = || (places.available_permits(), downloads.available_permits());
        let both = [(); 2].map(|()| connection(&places, &downloads));
        assert_eq!(free(), (0, 1));
        both.iter().for_each(Connection::note_download);
        assert_eq!(free(), (1, 0));
        drop(both);
        assert_eq!(free(), (2, 1));
    }

    #[tokio::test]
    async fn only_a_download_that_moves_outlasts_a_lifetime() {
        let places = Arc::new(Semaphore::new(1));
        let connection = connection(&places, &places);
        let mut chunks = 0;
        let download = poll_fn(|_| {
            connection.note_download();
            chunks += 1;
            match chunks {
                10 => Poll::Ready(()),
                _ => Poll::Pending,
            }
        });
        connection.finish(download, Duration::ZERO).await;
        assert_eq!(chunks, 10);

        let mut looks = 0;
        let stalled = poll_fn(|_| {
            looks += 1;
            Poll::<()>::Pending
        });
        connection.finish(stalled, Duration::ZERO).await;
        assert!(looks <= 2, "{looks}");
    }
}

//! Obeying the game's orders, and emptying the outbox between them.

use crate::accounts::{Accounts, Identity, new_token};
use crate::address::Address;
use crate::boards::Boards;
use crate::client::{Client, shortened};
use crate::delivery::{Delivery, discard_old_runs};
use rules::leaderboard::{Account, MAX_RUN_TICKS, Name, News, Order, RunId};
use rules::replay::{Library, Replay, Shelf};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// While runs wait, the pause between two tries doubles from the first of these to the second.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

enum Destination {
    /// `leaderboard.json` cannot be read, so there may be a server.
    Unknown,
    Local,
    Server(Box<Delivery>),
}

pub struct Worker {
    home: PathBuf,
    boards: Boards,
    news: Sender<News>,
    destination: Destination,
    pause: Duration,
    next_try: Instant,
}

impl Worker {
    pub fn new(home: PathBuf, boards: Boards, news: Sender<News>) -> Self {
        Self {
            home,
            boards,
            news,
            destination: Destination::Unknown,
            pause: SHORTEST_PAUSE,
            next_try: Instant::now(),
        }
    }

    pub fn work(mut self, orders: &Receiver<Order>) {
        match Accounts::read(&self.home) {
            Ok(accounts) => self.take_up(&accounts),
            Err(trouble) => self.tell(News::Trouble(trouble)),
        }
        loop {
            match orders.recv_timeout(self.next_try.saturating_duration_since(Instant::now())) {
                Ok(order) => {
                    let orders: Vec<_> = [order].into_iter().chain(orders.try_iter()).collect();
                    // A player who leafs through boards waits only for the last.
                    let last = orders.iter().rposition(|it| matches!(it, Order::Fetch(_)));
                    for (index, order) in orders.into_iter().enumerate() {
                        if !matches!(order, Order::Fetch(_)) || Some(index) == last {
                            self.obey(order);
                        }
                    }
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.empty_outbox();
                    self.next_try = Instant::now() + self.pause;
                    self.pause = (2 * self.pause).min(LONGEST_PAUSE);
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn tell(&self, news: News) {
        // It fails only once the game has gone.
        _ = self.news.send(news);
    }

    fn hurry(&mut self) {
        (self.next_try, self.pause) = (Instant::now(), SHORTEST_PAUSE);
    }

    fn take_up(&mut self, accounts: &Accounts) {
        let in_use = accounts.in_use();
        self.destination = in_use.map_or(Destination::Local, |(address, identity)| {
            let client = Client::new(address.clone(), identity.clone());
            Destination::Server(Delivery::new(client, self.boards).into())
        });
        self.hurry();
        self.tell(News::Account(in_use.map(|(address, identity)| Account {
            address: address.as_str().into(),
            name: identity.name.clone(),
        })));
    }

    fn obey(&mut self, order: Order) {
        let client = match &self.destination {
            Destination::Server(delivery) => Some(&delivery.client),
            Destination::Local | Destination::Unknown => None,
        };
        match (order, client) {
            (Order::Connect { address, name }, _) => match self.connect(address, name) {
                Ok(accounts) => self.take_up(&accounts),
                Err(reason) => self.tell(News::NotConnected(reason)),
            },
            (Order::Disconnect, _) => match self.disconnect() {
                Ok(accounts) => self.take_up(&accounts),
                Err(reason) => self.tell(News::NotConnected(reason)),
            },
            (Order::Send, _) => self.hurry(),
            (Order::Fetch(board), Some(client)) => {
                let standings = client.standings(board).map_err(|it| it.to_string());
                if standings.is_ok() {
                    self.hurry();
                }
                self.tell(News::Standings(board, standings));
            }
            (Order::Download(run), Some(client)) => {
                self.tell(News::Downloaded(self.download(client, run)))
            }
            (Order::Fetch(_) | Order::Download(_), None) => {}
        }
    }

    fn connect(&self, address: String, name: String) -> Result<Accounts, String> {
        let address = Address::try_from(address)?;
        let name = Name::try_from(name).map_err(|reason| format!("That will not do: {reason}."))?;
        let mut accounts = Accounts::read(&self.home)?;
        let token = match accounts.identities.get(&address) {
            Some(known) => known.token.clone(),
            None => new_token()?,
        };
        let identity = Identity { name, token };
        // Kept first: if the answer were lost, the name would belong to a token that nobody has.
        (accounts.identities.entry(address.clone())).or_insert_with(|| identity.clone());
        accounts.write(&self.home)?;
        let client = Client::new(address.clone(), identity.clone());
        client.register().map_err(|failure| failure.to_string())?;
        accounts.identities.insert(address.clone(), identity);
        accounts.server = Some(address);
        accounts.write(&self.home).map(|()| accounts)
    }

    fn disconnect(&self) -> Result<Accounts, String> {
        let mut accounts = Accounts::read(&self.home)?;
        accounts.server = None;
        accounts.write(&self.home).map(|()| accounts)
    }

    fn download(&self, client: &Client, run: RunId) -> Result<PathBuf, String> {
        let bytes = client.replay(run).map_err(|failure| failure.to_string())?;
        let replay = Replay::from_bytes(&bytes, MAX_RUN_TICKS)
            .map_err(|cause| shortened(&format!("That replay cannot be used: {cause}.")))?;
        let board = (self.boards.of(&replay))
            .map_err(|cause| format!("That replay cannot be used: {cause}."))?;
        let file =
            (Library::in_home(&self.home).folder(Shelf::Downloads)).join(board.file_name(&replay));
        replay.write(&file).map_err(|error| error.to_string())?;
        Ok(file)
    }

    fn empty_outbox(&mut self) {
        match &mut self.destination {
            Destination::Server(delivery) => {
                delivery.empty_outbox(&self.home, |news| _ = self.news.send(news))
            }
            Destination::Local => discard_old_runs(&self.home, self.boards),
            Destination::Unknown => {}
        }
    }
}

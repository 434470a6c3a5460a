//! Obeying the game's orders, and emptying the outbox between them.

use crate::accounts::{Accounts, Identity};
use crate::address::Address;
use crate::boards::Boards;
use crate::client::{Client, shortened};
use crate::delivery::{Delivery, discard_old_runs};
use crate::transport::Transport;
use rules::clock::Instant;
use rules::leaderboard::{Account, Line, MAX_RUN_TICKS, Name, News, Order, Ranked, RunId, Token};
use rules::replay::{Library, Replay, Shelf};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// While runs wait, the pause between two tries doubles from the first of these to the second.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// The far end of a [`Line`], which has not started work yet.
pub struct Courier {
    home: PathBuf,
    boards: Boards,
    host: Option<String>,
    orders: Receiver<Order>,
    news: Sender<News>,
}

impl Courier {
    /// With no `ranked`, no run is on any board. `host` is the address of a server that came with
    /// the game, which is then the only one.
    pub fn new(
        home: PathBuf,
        ranked: Option<&'static dyn Ranked>,
        host: Option<String>,
    ) -> (Self, Line) {
        let ((orders, from_game), (to_game, news)) = (channel(), channel());
        let courier = Self {
            home,
            boards: Boards(ranked),
            host,
            orders: from_game,
            news: to_game,
        };
        (courier, Line { orders, news })
    }

    /// Until the line is dropped.
    pub async fn work(self, transport: &impl Transport) {
        let mut worker = Worker {
            transport,
            home: self.home,
            boards: self.boards,
            news: self.news,
            host: None,
            destination: Destination::Unknown,
            pause: SHORTEST_PAUSE,
            next_try: Instant::now(),
        };
        worker.open(self.host);
        worker.work(&self.orders).await;
    }
}

/// Of the player's runs.
enum Destination<'a, T> {
    /// `leaderboard.json` cannot be read, so there may be a server.
    Unknown,
    Local,
    Server(Box<Delivery<'a, T>>),
}

struct Worker<'a, T> {
    transport: &'a T,
    home: PathBuf,
    boards: Boards,
    news: Sender<News>,
    host: Option<Client<'a, T>>,
    destination: Destination<'a, T>,
    pause: Duration,
    next_try: Instant,
}

impl<'a, T: Transport> Worker<'a, T> {
    fn open(&mut self, host: Option<String>) {
        if let Some(host) = host {
            match Address::try_from(host.clone()) {
                Ok(address) => {
                    self.tell(News::Host(address.as_str().into()));
                    self.host = Some(Client::new(self.transport, address));
                }
                Err(_) => self.tell(News::Trouble(shortened(&format!(
                    "This page's leaderboard has an address that cannot be used: {host}"
                )))),
            }
        }
        match Accounts::read(&self.home) {
            Ok(accounts) => self.take_up(&accounts),
            Err(trouble) => self.tell(News::Trouble(trouble)),
        }
    }

    async fn work(&mut self, orders: &Receiver<Order>) {
        loop {
            let longest = self.next_try.saturating_duration_since(Instant::now());
            match self.transport.next_order(orders, longest).await {
                Ok(order) => {
                    let orders: Vec<_> = [order].into_iter().chain(orders.try_iter()).collect();
                    // A player who leafs through boards waits only for the last.
                    let last = orders.iter().rposition(|it| matches!(it, Order::Fetch(_)));
                    for (index, order) in orders.into_iter().enumerate() {
                        if !matches!(order, Order::Fetch(_)) || Some(index) == last {
                            self.obey(order).await;
                        }
                    }
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.follow_other_copies();
                    self.empty_outbox().await;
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

    fn in_use<'b>(&self, accounts: &'b Accounts) -> Option<(&'b Address, &'b Identity)> {
        let is_allowed =
            |address: &Address| self.host.as_ref().is_none_or(|it| it.address == *address);
        (accounts.in_use()).filter(|&(address, _)| is_allowed(address))
    }

    fn take_up(&mut self, accounts: &Accounts) {
        let in_use = self.in_use(accounts);
        self.destination = in_use.map_or(Destination::Local, |(address, identity)| {
            let client = Client::new(self.transport, address.clone());
            Destination::Server(Delivery::new(client, identity.clone(), self.boards).into())
        });
        self.hurry();
        self.tell(News::Account(in_use.map(|(address, identity)| Account {
            address: address.as_str().into(),
            name: identity.name.clone(),
        })));
    }

    /// The player may have joined or left in another tab or window.
    fn follow_other_copies(&mut self) {
        let Ok(accounts) = Accounts::read(&self.home) else {
            return;
        };
        let is_as_it_was = match &self.destination {
            Destination::Unknown => false,
            Destination::Local => self.in_use(&accounts).is_none(),
            Destination::Server(it) => {
                self.in_use(&accounts) == Some((&it.client.address, &it.player))
            }
        };
        if !is_as_it_was {
            self.take_up(&accounts);
        }
    }

    /// The server whose boards are on show, and the player's name there.
    fn source(&self) -> Option<(&Client<'a, T>, Option<&Name>)> {
        match &self.destination {
            Destination::Server(it) => Some((&it.client, Some(&it.player.name))),
            Destination::Local | Destination::Unknown => Some((self.host.as_ref()?, None)),
        }
    }

    async fn obey(&mut self, order: Order) {
        match order {
            Order::Connect { address, name } => match self.connect(address, name).await {
                Ok(accounts) => self.take_up(&accounts),
                Err(reason) => self.tell(News::NotConnected(reason)),
            },
            Order::Disconnect => match Accounts::change(&self.home, |it| it.server = None) {
                Ok(accounts) => self.take_up(&accounts),
                Err(reason) => self.tell(News::NotConnected(reason)),
            },
            Order::Send => self.hurry(),
            Order::Fetch(board) => {
                if let Some((client, name)) = self.source() {
                    let standings = client.standings(board, name).await;
                    if standings.is_ok() {
                        self.hurry();
                    }
                    let standings = standings.map_err(|it| it.to_string());
                    self.tell(News::Standings(board, standings));
                }
            }
            Order::Download(run) => {
                if let Some((client, _)) = self.source() {
                    self.tell(News::Downloaded(self.download(client, run).await));
                }
            }
        }
    }

    async fn connect(&self, address: String, name: String) -> Result<Accounts, String> {
        let address = match &self.host {
            Some(host) => host.address.clone(),
            None => Address::try_from(address)?,
        };
        let name = Name::try_from(name).map_err(|reason| format!("That will not do: {reason}."))?;
        let secret = self.transport.secret();
        let token = Token::of_bytes(secret.ok_or("This system gives no random numbers.")?);
        let mut player = Identity { name, token };
        // Kept first: if the answer were lost, the name would belong to a token that nobody has.
        Accounts::change(&self.home, |accounts| {
            let known = (accounts.identities.entry(address.clone())).or_insert(player.clone());
            player.token = known.token.clone();
        })?;
        let client = Client::new(self.transport, address.clone());
        (client.register(&player).await).map_err(|failure| failure.to_string())?;
        Accounts::change(&self.home, |accounts| {
            accounts.identities.insert(address.clone(), player);
            accounts.server = Some(address);
        })
    }

    async fn download(&self, client: &Client<'a, T>, run: RunId) -> Result<PathBuf, String> {
        let bytes = (client.replay(run).await).map_err(|failure| failure.to_string())?;
        let replay = Replay::from_bytes(&bytes, MAX_RUN_TICKS)
            .map_err(|cause| shortened(&format!("That replay cannot be used: {cause}.")))?;
        let board = (self.boards.of(&replay))
            .map_err(|cause| format!("That replay cannot be used: {cause}."))?;
        let file =
            (Library::in_home(&self.home).folder(Shelf::Downloads)).join(board.file_name(&replay));
        replay.write(&file).map_err(|error| error.to_string())?;
        Ok(file)
    }

    async fn empty_outbox(&mut self) {
        match &mut self.destination {
            Destination::Server(delivery) => {
                (delivery.empty_outbox(&self.home, |news| _ = self.news.send(news))).await
            }
            Destination::Local => discard_old_runs(&self.home, self.boards),
            Destination::Unknown => {}
        }
    }
}

//! The courier, against stand-in servers on loopback.
#![cfg(test)]

mod hosted;

use dungeon_rules::board::{DailyBoards, board_of};
use rules::leaderboard::{BoardId, Line, MAX_RUN_TICKS, News, Order, Outbox, RunId, Status};
use rules::replay::{Library, Replay, Shelf};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tempfile::TempDir;

const CLEAR: &str = include_str!("../../../../tests/fixtures/replay_v2.json");
const ACCOUNTS: &str = include_str!("../fixtures/leaderboard_v1.json");
const PATIENCE: Duration = Duration::from_secs(60);
const NAMED: (u16, &str) = (200, r#"{"name":"Zoë"}"#);

struct Request {
    line: String,
    token: String,
    body: Vec<u8>,
    stream: TcpStream,
}

impl Request {
    /// Gives its token and body.
    fn answer(mut self, (status, body): (u16, &str)) -> (String, Vec<u8>) {
        let head = format!(
            "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}",
            body.len()
        );
        write!(self.stream, "{head}\r\n\r\n{body}").unwrap();
        (self.token, self.body)
    }
}

/// It hands each request to the test, which answers it.
struct Server(String, Receiver<Request>);

impl Server {
    fn start() -> Self {
        let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
        let address = listener.local_addr().unwrap().to_string();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mut reader = BufReader::new(&stream);
                let lines = (&mut reader).lines().map(Result::unwrap);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let header = |name| {
                    head.iter()
                        .find_map(|it| Some(it.to_lowercase().strip_prefix(name)?.to_owned()))
                };
                let mut body =
                    vec![0; header("content-length: ").map_or(0, |it| it.parse().unwrap())];
                reader.read_exact(&mut body).unwrap();
                let (line, token) = (
                    head[0].clone(),
                    header("authorization: bearer ").unwrap_or_default(),
                );
                _ = sender.send(Request {
                    line,
                    token,
                    body,
                    stream,
                });
            }
        });
        Self(address, requests)
    }

    fn answer(&self, start: &str, answer: (u16, &str)) -> (String, Vec<u8>) {
        let request = self.1.recv_timeout(PATIENCE).unwrap();
        assert!(request.line.starts_with(start), "{}", request.line);
        request.answer(answer)
    }
}

struct Game(TempDir, Line);

impl Game {
    fn start(accounts: Option<&str>) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), accounts)
    }

    fn start_in(home: TempDir, accounts: Option<&str>) -> Self {
        if let Some(text) = accounts {
            std::fs::write(home.path().join("leaderboard.json"), text).unwrap();
        }
        let line = courier::start(home.path().into(), Some(&DailyBoards));
        Self(home, line)
    }

    /// As a tab of a page that came with this server.
    fn line_from(server: &Server, home: &TempDir) -> Line {
        let address = format!("http://{}", server.0);
        let (courier, line) = courier::Courier::new(
            home.path().into(),
            Some(&DailyBoards),
            Some(format!("{address}/")),
        );
        courier::start_thread(courier);
        assert_eq!(line.news.recv_timeout(PATIENCE), Ok(News::Host(address)));
        line
    }

    fn hosted_by(server: &Server, home: TempDir) -> Self {
        let line = Self::line_from(server, &home);
        Self(home, line)
    }

    fn known_to(server: &Server) -> Self {
        Self::known_in(tempfile::tempdir().unwrap(), server)
    }

    fn known_in(home: TempDir, server: &Server) -> Self {
        let game = Self::start_in(home, Some(&ACCOUNTS.replace("127.0.0.1:1", &server.0)));
        assert!(matches!(game.news(), News::Account(Some(it)) if it.name.as_str() == "Zoë"));
        game
    }

    fn order(&self, order: Order) {
        self.1.orders.send(order).unwrap();
    }

    fn connect(&self, server: &Server) {
        let (address, name) = (server.0.clone(), "Zoë".into());
        self.order(Order::Connect { address, name });
    }

    fn news(&self) -> News {
        self.1.news.recv_timeout(PATIENCE).unwrap()
    }

    fn outbox(&self) -> Outbox {
        Outbox::in_home(self.0.path())
    }

    /// Of today's dungeon.
    fn clear(&self) -> (BoardId, Replay) {
        let mut replay = Replay::from_bytes(CLEAR.as_bytes(), MAX_RUN_TICKS).unwrap();
        replay.setup.seed = rules::day::todays_seed();
        let board = board_of(&replay).unwrap();
        self.outbox().put(board, &replay).unwrap();
        self.order(Order::Send);
        (board, replay)
    }
}

#[test]
fn a_clear_waits_for_an_address_and_then_for_the_server_to_come_back() {
    let (game, server) = (Game::start(None), Server::start());
    assert_eq!(game.news(), News::Account(None));
    let (board, replay) = game.clear();
    game.order(Order::Fetch(board));
    game.connect(&server);
    let (token, _) = server.answer("PUT /api/v1/player ", NAMED);
    assert!(matches!(game.news(), News::Account(Some(_))));

    server.answer("POST /api/v1/runs ", (502, "Bad Gateway"));
    let sent = server.answer(
        "POST /api/v1/runs ",
        (202, r#"{"run":7,"status":"queued"}"#),
    );
    assert_eq!(sent, (token, replay.to_bytes().unwrap()));
    assert_eq!(game.outbox().files().len(), 1);
    server.answer(
        "GET /api/v1/runs/7 ",
        (
            200,
            r#"{"run":7,"status":"ranked","rank":3,"is_best":true}"#,
        ),
    );
    let ranked = Status::Ranked {
        rank: 3,
        is_best: true,
    };
    assert_eq!(game.news(), News::Verdict(board, Ok(ranked)));
    assert!(game.outbox().files().is_empty());
}

#[test]
fn a_server_that_has_forgotten_the_player_is_told_again_and_its_refusal_is_final() {
    let server = Server::start();
    let game = Game::known_to(&server);
    let (board, _) = game.clear();
    server.answer(
        "POST",
        (401, r#"{"error":"unknown_token","message":"Who?"}"#),
    );
    assert_eq!(server.answer("PUT", NAMED).0, "ab".repeat(32));
    server.answer(
        "POST",
        (409, r#"{"error":"copied","message":"Not\u0007 yours."}"#),
    );
    assert_eq!(game.news(), News::Verdict(board, Err("Not yours.".into())));
    assert!(game.outbox().files().is_empty());
}

#[test]
fn each_server_has_a_token_of_its_own_which_outlasts_a_refused_name() {
    let (first, second) = (Server::start(), Server::start());
    let game = Game::known_to(&first);
    game.connect(&second);
    let (token, _) = second.answer("PUT", (409, r#"{"error":"name_taken","message":"Taken."}"#));
    assert_eq!(game.news(), News::NotConnected("Taken.".into()));
    assert!(token.len() == 64 && token != "ab".repeat(32));
    game.connect(&second);
    assert_eq!(second.answer("PUT", NAMED).0, token);
    assert!(matches!(game.news(), News::Account(Some(it)) if it.address.ends_with(&second.0)));
    game.order(Order::Disconnect);
    assert_eq!(game.news(), News::Account(None));
    let kept = std::fs::read_to_string(game.0.path().join("leaderboard.json")).unwrap();
    assert!(kept.contains(&token) && kept.contains(&"ab".repeat(32)));
}

#[test]
fn only_a_whole_replay_is_downloaded() {
    let server = Server::start();
    let game = Game::known_to(&server);
    for body in [&CLEAR[..200], CLEAR] {
        game.order(Order::Download(RunId(5)));
        server.answer("GET /api/v1/runs/5/replay ", (200, body));
        assert!(matches!(game.news(), News::Downloaded(file) if file.is_ok() == (body == CLEAR)));
    }
    assert_eq!(
        Library::in_home(game.0.path())
            .files(Shelf::Downloads)
            .len(),
        1
    );
}

#[test]
fn a_damaged_or_newer_file_of_tokens_is_named_and_left_alone() {
    for text in [
        &ACCOUNTS[..100],
        &ACCOUNTS.replace("\"version\": 1", "\"version\": 2"),
    ] {
        let (game, server) = (Game::start(Some(text)), Server::start());
        assert!(matches!(game.news(), News::Trouble(words) if words.contains("leaderboard.json")));
        game.connect(&server);
        assert!(matches!(game.news(), News::NotConnected(_)));
        assert_eq!(
            std::fs::read_to_string(game.0.path().join("leaderboard.json")).unwrap(),
            text
        );
    }
}

const RANKED: (u16, &str) = (
    200,
    r#"{"run":7,"status":"ranked","rank":1,"is_best":true}"#,
);

/// A home with this in its outbox.
fn home_with(replay: &[u8]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    rules::files::write_new(&home.path().join("replays/outbox/a.replay"), replay).unwrap();
    home
}

/// Of a day that is long past.
fn old_clear() -> Replay {
    let mut replay = Replay::from_bytes(CLEAR.as_bytes(), MAX_RUN_TICKS).unwrap();
    replay.setup.seed = rules::seed::Seed(20250101);
    replay
}

#[test]
fn a_clear_from_an_earlier_game_is_sent_as_that_game_wrote_it() {
    let written = format!("{CLEAR}\n\n");
    let server = Server::start();
    let _game = Game::known_in(home_with(written.as_bytes()), &server);
    assert_eq!(server.answer("POST", RANKED).1, written.as_bytes());
}

#[test]
fn a_clear_that_a_server_of_another_release_cannot_judge_is_kept_for_its_upgrade() {
    let differs = r#"{"run":7,"status":"refused",
        "reason":"The server's game differs from yours in the version of the rules."}"#;
    for answer in [
        (200, differs),
        (200, r#"{"run":7,"status":"queued","delay":"It waits."}"#),
        (422, r#"{"error":"unreadable","message":"Too new."}"#),
        (422, r#"{"error":"future_day","message":"Too soon."}"#),
    ] {
        let server = Server::start();
        let game = Game::known_to(&server);
        game.clear();
        server.answer("POST", answer);
        assert!(matches!(game.news(), News::Trouble(words) if words.contains("is kept")));

        let Game(home, line) = game;
        drop(line);
        let game = Game::known_in(home, &server);
        server.answer("POST", RANKED);
        assert!(matches!(game.news(), News::Verdict(_, Ok(_))));
        assert!(game.outbox().files().is_empty());
    }
}

#[test]
fn a_run_that_the_server_wants_again_is_sent_from_the_library() {
    let (home, server, replay) = (tempfile::tempdir().unwrap(), Server::start(), old_clear());
    let mut unwanted = replay.clone();
    unwanted.setup.seed.0 += 1;
    let shelf = Library::in_home(home.path()).folder(Shelf::Best);
    replay.write(&shelf.join("a.replay")).unwrap();
    unwanted.write(&shelf.join("b.replay")).unwrap();
    let board = board_of(&replay).unwrap();
    let wanted = [rules::leaderboard::WantedRun {
        run: RunId(7),
        board,
        fingerprint: replay.inputs.fingerprint(board.players).to_string(),
    }];

    let game = Game::known_in(home, &server);
    let wanted = serde_json::to_string(&wanted).unwrap();
    let (token, _) = server.answer("GET /api/v1/player/wanted ", (200, &wanted));
    assert_eq!(token, "ab".repeat(32));
    assert_eq!(server.answer("POST", RANKED).1, replay.to_bytes().unwrap());
    assert!(matches!(game.news(), News::Verdict(of, Ok(_)) if of == board));
    assert!(game.outbox().files().is_empty());
}

#[test]
fn an_old_clear_outlasts_a_file_of_tokens_that_cannot_be_read() {
    for (accounts, left) in [(Some(&ACCOUNTS[..100]), 1), (None, 0)] {
        let game = Game::start_in(home_with(&old_clear().to_bytes().unwrap()), accounts);
        let (outbox, Game(_home, Line { orders, news })) = (game.outbox(), game);
        // The courier looks at the outbox between any two orders that do not come together.
        news.recv_timeout(PATIENCE).unwrap();
        for _ in 0..3 {
            orders.send(Order::Disconnect).unwrap();
            news.recv_timeout(PATIENCE).unwrap();
            std::thread::sleep(Duration::from_millis(20));
        }
        drop(orders);
        assert_eq!(news.iter().count(), 0);
        assert_eq!(outbox.files().len(), left);
    }
}

//! A game that came with a server, and two copies of it that share a folder, as tabs do.

use super::*;
use courier::Courier;
use rules::leaderboard::Standings;

const QUEUED: (u16, &str) = (202, r#"{"run":7,"status":"queued"}"#);

fn guest_of(server: &Server) -> Game {
    let game = Game::hosted_by(server, tempfile::tempdir().unwrap());
    assert_eq!(game.news(), News::Account(None));
    game
}

fn give_a_name(line: &Line) {
    let (address, name) = (String::new(), "Zoë".into());
    line.orders.send(Order::Connect { address, name }).unwrap();
}

/// Asks for an empty board. Gives the token that the server saw.
fn look(game: &Game, server: &Server, board: BoardId, query: &str) -> String {
    let empty = Standings {
        board,
        is_closed: false,
        entries: 0,
        top: Vec::new(),
        around: Vec::new(),
    };
    game.order(Order::Fetch(board));
    let line = format!("GET /api/v1/boards/{}{query} ", board.route());
    let (token, _) = server.answer(&line, (200, &serde_json::to_string(&empty).unwrap()));
    assert_eq!(game.news(), News::Standings(board, Ok(empty)));
    token
}

#[test]
fn a_guest_sees_the_boards_and_a_clear_waits_for_a_name() {
    let server = Server::start();
    let game = guest_of(&server);
    let (board, replay) = game.clear();
    assert_eq!(look(&game, &server, board, ""), "");
    game.order(Order::Download(RunId(5)));
    server.answer("GET /api/v1/runs/5/replay ", (200, CLEAR));
    assert!(matches!(game.news(), News::Downloaded(Ok(_))));
    assert!(!game.0.path().join("leaderboard.json").exists());

    give_a_name(&game.1);
    let (token, _) = server.answer("PUT /api/v1/player ", NAMED);
    assert!(matches!(game.news(), News::Account(Some(it)) if it.address.ends_with(&server.0)));
    server.answer("GET /api/v1/player/wanted ", (200, "[]"));
    let sent = server.answer("POST /api/v1/runs ", RANKED);
    assert_eq!(sent, (token, replay.to_bytes().unwrap()));
    assert!(matches!(game.news(), News::Verdict(_, Ok(_))));
    look(&game, &server, board, "?around=Zo%C3%AB");

    game.order(Order::Disconnect);
    assert_eq!(game.news(), News::Account(None));
    look(&game, &server, board, "");
}

#[test]
fn an_account_elsewhere_is_kept_but_not_used() {
    let (server, home) = (Server::start(), tempfile::tempdir().unwrap());
    let file = home.path().join("leaderboard.json");
    std::fs::write(&file, ACCOUNTS).unwrap();
    let game = Game::hosted_by(&server, home);
    assert_eq!(game.news(), News::Account(None));
    give_a_name(&game.1);
    let request = server.1.recv_timeout(PATIENCE).unwrap();
    // Another tab writes while this one waits for the server.
    let written = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, written.replace("abababab", "cdcdcdcd")).unwrap();
    let (token, _) = request.answer(NAMED);
    assert!(matches!(game.news(), News::Account(Some(_))));
    let kept = std::fs::read_to_string(file).unwrap();
    assert!(kept.contains(&token) && kept.contains(&"cd".repeat(32)));
}

#[test]
fn a_name_given_in_one_tab_posts_the_clears_of_another() {
    let server = Server::start();
    let game = guest_of(&server);
    let other = Game::line_from(&server, &game.0);
    give_a_name(&other);
    let (token, _) = server.answer("PUT", NAMED);
    assert!(other.news.iter().any(|it| it != News::Account(None)));
    drop(other.orders);
    assert_eq!(other.news.iter().count(), 0);

    game.clear();
    assert!(matches!(game.news(), News::Account(Some(_))));
    assert_eq!(server.answer("POST", RANKED).0, token);
    assert!(matches!(game.news(), News::Verdict(_, Ok(_))));
}

#[test]
fn a_tab_hears_of_its_run_even_if_another_has_heard_first() {
    let server = Server::start();
    let game = Game::known_to(&server);
    game.clear();
    let request = server.1.recv_timeout(PATIENCE).unwrap();
    std::fs::remove_file(&game.outbox().files()[0]).unwrap();
    request.answer(QUEUED);
    server.answer("GET /api/v1/runs/7 ", RANKED);
    assert!(matches!(game.news(), News::Verdict(_, Ok(_))));
}

#[test]
fn a_page_with_a_bad_address_says_so_and_has_no_server() {
    let home = tempfile::tempdir().unwrap();
    let (courier, line) = Courier::new(home.path().into(), None, Some("file:///board".into()));
    courier::start_thread(courier);
    let game = Game(home, line);
    assert!(matches!(game.news(), News::Trouble(words) if words.ends_with("file:///board")));
    assert_eq!(game.news(), News::Account(None));
}

#[test]
fn a_redirect_or_an_endless_answer_is_no_replay() {
    let server = Server::start();
    let game = guest_of(&server);
    let endless = " ".repeat(courier::LONGEST_ANSWER + 2);
    for (answer, words) in [((302, ""), "not a Keepsake"), ((200, &endless), "too long")] {
        game.order(Order::Download(RunId(5)));
        server.answer("GET", answer);
        let news = game.news();
        assert!(
            matches!(&news, News::Downloaded(Err(why)) if why.contains(words)),
            "{news:?}"
        );
    }
}

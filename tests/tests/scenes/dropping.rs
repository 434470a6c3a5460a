//! Files that are dropped on the window, and links that open it.

use crate::windowless::{end_if, lend, log, play};
use fyrox::core::log::Log;
use fyrox::event::{Event, WindowEvent};
use fyrox::plugin::Plugin;
use fyrox::window::WindowId;
use rules::launch::{Launch, Opening};
use rules::replay::{Library, Replay, Shelf};
use rules::save::Save;
use rules::seating::{PadButton, PadEvent, PadId};
use shell::{Game, SharedPadEvents};
use std::path::{Path, PathBuf};

const SAVE: &str = "tests/fixtures/save_v4.json";
const REPLAY: &str = "tests/fixtures/gauntlet_v1.replay";

/// Presses the buttons once the log has `cue`, and ends once it has `last` too.
fn open(
    home: &Path,
    opening: Opening,
    cue: &'static str,
    buttons: &[PadButton],
    last: &'static str,
) {
    proving_ground::playground::enter();
    Log::set_log_info(true);
    let launch = Launch {
        home: home.into(),
        opening,
        ..Launch::default()
    };
    let (lines, pads, mut said) = (log(), SharedPadEvents::default(), String::new());
    let mut presses = Vec::from_iter(
        buttons
            .iter()
            .flat_map(|&it| [PadEvent::Pressed(it), PadEvent::Released(it)]),
    );
    let game = Game::new(
        game::LINEUP,
        launch,
        <_>::default(),
        <_>::default(),
        pads.clone(),
    );
    play(game, move |_, _| {
        said.extend(lines.try_iter().map(|it| it.content));
        if said.contains(cue) {
            pads.lock()
                .extend(presses.drain(..).map(|it| (PadId(0), it)));
        }
        end_if(said.contains(cue) && said.contains(last))
    });
}

fn progress_in(file: &Path) -> Save {
    let mut save = (Save::read(file, &game::LINEUP.save_formats()).unwrap()).unwrap();
    save.levels = Default::default();
    *save.part_mut() = shell::keepsakes::Won::default();
    save
}

#[test]
fn a_dropped_save_replaces_the_players_only_once_they_agree_and_theirs_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let (own, fresh) = (
        home.path().join("save.json"),
        Save::new(&game::LINEUP.save_formats()),
    );
    let dropped = || Opening::Dropped(SAVE.into());
    open(
        home.path(),
        dropped(),
        "Asking(Load",
        &[PadButton::South],
        "Pressed: Home",
    );
    assert_eq!(progress_in(&own), fresh);

    let agree = [PadButton::Right, PadButton::South];
    open(home.path(), dropped(), "Asking(Load", &agree, "Save loaded");
    assert_eq!(progress_in(&own), progress_in(SAVE.as_ref()));
    assert_ne!(progress_in(&own), fresh);
    assert_eq!(
        progress_in(&home.path().join("save.before-load-1.json")),
        fresh
    );
}

#[test]
fn a_dropped_file_that_is_no_save_is_refused_by_name() {
    let home = tempfile::tempdir().unwrap();
    let dropped = Opening::Dropped("tests/fixtures/deleted_v1.json".into());
    open(
        home.path(),
        dropped,
        "deleted_v1.json was not added: it is not a save",
        &[],
        "",
    );
}

#[test]
fn a_dropped_replay_is_filed_once_and_beside_another_of_its_name() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::in_home(home.path());
    let name = |name: &str| library.folder(Shelf::Downloads).join(name);
    let filed = || -> Vec<PathBuf> { rules::files::listing(&library.folder(Shelf::Downloads)) };
    proving_ground::playground::enter();
    let other = Replay::read("tests/fixtures/pack_v1.replay".as_ref()).unwrap();
    other.write(&name("gauntlet_v1.replay")).unwrap();
    for _ in 0..2 {
        open(
            home.path(),
            Opening::Dropped(REPLAY.into()),
            "Dropped: tests/fixtures/gauntlet_v1",
            &[],
            "",
        );
        assert_eq!(
            filed(),
            ["gauntlet_v1 (2).replay", "gauntlet_v1.replay"].map(name)
        );
    }
    assert_eq!(Replay::read(&name("gauntlet_v1.replay")).unwrap(), other);
}

#[test]
fn a_link_to_a_game_or_a_day_that_is_not_there_says_so() {
    let home = tempfile::tempdir().unwrap();
    let unknown = Opening::Mode("chess".into(), None);
    open(
        home.path(),
        unknown,
        "not here. There are gauntlet, re, turtle",
        &[],
        "",
    );
    let day = "2999-01-01".to_owned().try_into().ok();
    let future = Opening::Mode("dungeon".into(), day);
    open(
        home.path(),
        future,
        "2999 has not come yet",
        &[],
        "data/ui/dungeon/front.ui",
    );
}

#[test]
fn a_dropped_pack_goes_into_shared_and_any_other_file_is_refused() {
    // Entering switches off the lines that name each screen, once for all tests.
    proving_ground::playground::enter();
    Log::set_log_info(true);
    let (home, lines) = (tempfile::tempdir().unwrap(), log());
    let launch = Launch {
        home: home.path().into(),
        ..Launch::default()
    };
    let (memory, news, pads) = Default::default();
    // Again and again, since only a drop on the title opens Shared, and the title takes a while to load.
    let mut files = ["tests/fixtures/pack_v1.keepsake", "data/palette.png"]
        .into_iter()
        .cycle();
    let (mut said, mut has_opened) = (String::new(), false);
    let game = Game::new(game::LINEUP, launch, memory, news, pads);
    play(game, move |game, context| {
        if std::mem::replace(&mut has_opened, true)
            && let Some(file) = files.next()
        {
            let event = Event::WindowEvent {
                window_id: WindowId::dummy(),
                event: WindowEvent::DroppedFile(file.into()),
            };
            game.on_os_event(&event, lend(context)).unwrap();
        }
        said.extend(lines.try_iter().map(|it| it.content));
        let is_shown = said.contains("Screen: Shared");
        end_if(is_shown && said.contains("palette.png was not added: it is not a pack"))
    });
    let shared = home.path().join("shared");
    let expected = [shared.join("pack_v1.keepsake")];
    assert_eq!(rules::files::listing(&shared), expected);
}

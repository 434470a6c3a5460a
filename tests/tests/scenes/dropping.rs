//! Files that are dropped on the window.

use crate::windowless::{end_if, lend, log, play};
use fyrox::core::log::Log;
use fyrox::event::{Event, WindowEvent};
use fyrox::plugin::Plugin;
use fyrox::window::WindowId;
use rules::launch::Launch;
use shell::Game;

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

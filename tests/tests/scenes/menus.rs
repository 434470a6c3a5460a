//! The screens that modes share.

use gauntlet::Gauntlet;
use pixel::ui::{Menu, MenuInput, Panel, Reaction};
use proving_ground::playground::engine;
use shell::presented::Presented;
use sim::space::Vec2;

#[test]
fn every_button_can_be_reached_by_arrow_keys_and_by_mouse() {
    let engine = engine();
    let ways = [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)]
        .map(|(x, y)| MenuInput::Move(Vec2::new(x, y)));
    for file in [
        "data/ui/title.ui",
        "data/ui/levels.ui",
        "data/ui/shelf.ui",
        "data/ui/pause.ui",
        "data/ui/watched.ui",
        "data/ui/problem.ui",
        "data/ui/start_over.ui",
        "data/ui/unsaved.ui",
        Gauntlet.screens().results,
    ] {
        let mut panel = Panel::load(&engine.assets(), file).unwrap();
        let buttons: Vec<_> = panel
            .buttons()
            .map(|(name, bounds)| (name.to_owned(), bounds.center()))
            .collect();
        for (start, centre) in &buttons {
            let mut reached = vec![start.clone()];
            let mut next = 0;
            while let Some(from) = reached.get(next).cloned() {
                for way in ways {
                    let mut menu = Menu::focused_on(&from);
                    menu.react(&panel, way);
                    let to = menu.focus(&panel).unwrap().to_owned();
                    reached.extend((!reached.contains(&to)).then_some(to));
                }
                next += 1;
            }
            assert_eq!(
                reached.len(),
                buttons.len(),
                "{file}: from {start}, only {reached:?}"
            );
            assert_eq!(
                Menu::default().react(&panel, MenuInput::Click(*centre)),
                Some(Reaction::Pressed(start.clone()))
            );
        }
        panel.set_enabled(&buttons[0].0, false);
        assert_eq!(
            Menu::default().react(&panel, MenuInput::Confirm),
            Some(Reaction::Denied)
        );
    }
}

#[test]
fn a_line_that_is_wider_than_its_place_has_no_room() {
    let mut panel = Panel::load(&engine().assets(), "data/ui/notice.ui").unwrap();
    panel.set_visible("Aside", true);
    let has_room = [
        "Building the scripts…",
        "This level has changed since your best run.",
    ]
    .map(|text| {
        panel.set_text("AsideText", text);
        panel.lay_out();
        panel.has_room_for_text("AsideText")
    });
    assert_eq!(has_room, [true, false]);
}

#[test]
fn a_legend_of_keys_is_hidden_only_while_the_player_uses_touch() {
    let mut panel = Panel::load(&engine().assets(), "data/ui/title.ui").unwrap();
    for is_touch in [true, false] {
        panel.set_prompts(&rules::options::Prompts {
            is_touch,
            ..Default::default()
        });
        let shown = ["Keys", "KeysPlate", "Motto"].map(|name| panel.is_visible(name));
        assert_eq!(shown, [!is_touch, !is_touch, true]);
    }
}

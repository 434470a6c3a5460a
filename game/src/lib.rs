//! Keepsake itself: the one list of modes, and the scripts that are no mode's. `docs/programmers/architecture.md` is the map.

#[cfg(feature = "library")]
mod library;
mod list;
pub mod scripts;

// In the order of the title screen. `./dev new-mode` adds a line here, and its crates to `Cargo.toml`.
list::modes! {
    games {
        gauntlet::Gauntlet { tools: gauntlet_tools::GauntletTools, perks: gauntlet_perks::SCRIPTS },
        re::Re { tools: re_tools::ReTools },
        turtle::TurtleRun { tools: turtle_tools::TurtleTools },
        dungeon::Dungeon { tools: dungeon_tools::DungeonTools, perks: dungeon_perks::SCRIPTS, editor: dungeon_editor::DungeonEditor },
        words::Wordsmith { tools: words_tools::WordsTools, perks: words_perks::SCRIPTS },
    }
    annexes {
        descent: gauntlet::Descent { tools: gauntlet_tools::DescentTools },
    }
    examples {
        floe::Floe { tools: floe::tools::FloeTools },
    }
}

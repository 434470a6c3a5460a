//! Any sequence of the level tools, undone, gives the same file.

use crate::designer::{Designer, Project, widget};
use crate::sections::Tile;
use fyrox::gui::message::KeyCode;
use rand::{Rng, seq::IndexedRandom};
use rules::seed::{Seed, Stream};

const USES: usize = 24;

impl Designer {
    fn use_a_tool(&self, chance: &mut Stream) {
        use KeyCode::*;
        let mut tile = || -> Tile { (chance.random_range(0..40), chance.random_range(0..14)) };
        let (from, to, third) = (tile(), tile(), tile());
        let near = (from.0 + to.0 % 7 - 3, from.1 + to.1 % 7 - 3);
        match chance.random_range(0..12) {
            0..3 => {
                self.key(
                    *[KeyW, KeyO, KeyL, KeyE, KeyP, KeyK].choose(chance).unwrap(),
                    false,
                );
                self.drag(from, to);
            }
            3..5 => {
                self.key(*[KeyC, KeyR].choose(chance).unwrap(), false);
                self.drag(from, near);
            }
            5 => {
                self.key(KeyG, false);
                self.click(from);
                if self.read(&["The fill would leak"]).is_some() {
                    self.answer_leak(true);
                }
            }
            6 => {
                self.select([from, to]);
                self.drag(((from.0 + to.0) / 2, (from.1 + to.1) / 2), third);
            }
            7..9 => {
                self.select([from, to]);
                self.key(
                    *[KeyH, Delete, ArrowUp, ArrowRight].choose(chance).unwrap(),
                    false,
                );
                self.press(&["Tools", "Flip"]);
            }
            _ => {
                self.select([from, to]);
                self.ctrl(*[KeyX, KeyC].choose(chance).unwrap());
                if self.with(|_| rules::files::home().join("clipboard.rgs").exists()) {
                    self.ctrl(*[KeyV, KeyD].choose(chance).unwrap());
                    self.key(KeyH, false);
                    self.click(third);
                }
            }
        }
    }

    /// Undoes or redoes until there is no more.
    fn all_the_way(&self, key: KeyCode) {
        let top = || self.with(|it| it.scenes.current_scene_entry_ref().command_stack.top);
        let mut last = top();
        loop {
            self.ctrl(key);
            if std::mem::replace(&mut last, top()) == last {
                break;
            }
        }
    }
}

fn undo_gives_the_same_file(file: &'static str, seed: u64) {
    Project::new().edit(file, |designer| {
        let saved = || {
            designer.ctrl(KeyCode::KeyS);
            designer.with(|_| ());
            std::fs::read_to_string(file).unwrap()
        };
        let same = |one: &str, other: &str| {
            let differing = one.lines().zip(other.lines()).find(|(a, b)| a != b);
            assert!(one == other, "{differing:?}");
        };
        let (before, mut chance) = (saved(), Seed(seed).stream("tools"));
        designer.click((5, 15));
        (0..USES).for_each(|_| designer.use_a_tool(&mut chance));
        let is_refused = |it: &mut fyroxed_base::Editor| {
            widget(it.engine.user_interfaces.first(), &["It cannot be pasted"]).is_some()
        };
        assert!(!designer.with(is_refused));
        let after = saved();
        assert!(after != before);
        designer.all_the_way(KeyCode::KeyZ);
        same(&saved(), &before);
        designer.all_the_way(KeyCode::KeyY);
        same(&saved(), &after);
    });
}

#[test]
fn on_platforms() {
    undo_gives_the_same_file("data/levels/re/3_dead_weight.rgs", 1);
}

#[test]
fn on_a_floor() {
    undo_gives_the_same_file("data/levels/gauntlet/1_long_hall.rgs", 2);
}

#[test]
fn in_a_room() {
    undo_gives_the_same_file("data/rooms/cave/chasm.rgs", 3);
}

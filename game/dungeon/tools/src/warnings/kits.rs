//! Fields of the dungeon's styles and kits that hold the wrong kind of prefab, or nothing.

use check::content::prefab_has;
use check::warnings::{Warning, WarningKind};
use dungeon::course::CourseKit;
use dungeon::fight::attacks::{Summon, threats_of};
use dungeon::fight::{Enemy, FightKit, Heart, Threat};
use dungeon::puzzle::{BlockPuzzle, BrazierPuzzle, PlatePuzzle, PuzzleKit, RunePuzzle};
use dungeon::{Door, DungeonStyle, Fountain, RoomMarker};
use fyrox::core::TypeUuidProvider;
use fyrox::resource::model::ModelResource;
use fyrox::scene::node::Node;
use sim::declared::{Field, copy_of};
use sim::field;

#[derive(Default)]
struct Messages(Vec<String>);

impl Messages {
    fn expect_some(&mut self, field: Field, list: &[Option<ModelResource>]) {
        if list.iter().all(Option::is_none) {
            let label = field.label();
            (self.0).push(format!(
                "Its {label} is empty. Drag a file into it from the Asset Browser."
            ));
        }
    }

    /// Each of a field's prefabs must have script `T` on its root, which makes it `what`.
    fn expect<'a, T: TypeUuidProvider>(
        &mut self,
        label: &str,
        prefabs: impl IntoIterator<Item = &'a ModelResource>,
        what: &str,
    ) {
        if (prefabs.into_iter()).any(|prefab| prefab_has(prefab, T::type_uuid()) == Some(false)) {
            self.0.push(format!(
                "A prefab in its {label} is not {what}. Drag in {what} from the Asset Browser."
            ));
        }
    }
}

pub fn find(node: &Node) -> Vec<Warning> {
    let mut messages = Messages::default();
    macro_rules! expect {
        ($script:ident.$field:ident, $wanted:ty, $what:literal) => {
            messages.expect::<$wanted>(&field!($script.$field).label(), &*$script.$field, $what)
        };
    }
    if let Some(style) = copy_of::<DungeonStyle>(node) {
        for (field, word) in [
            (field!(style.name), &style.name),
            (field!(style.title), &style.title),
        ] {
            if word.trim().is_empty() {
                (messages.0).push(format!("Its {} is empty. Type one in.", field.label()));
            }
        }
        messages.expect_some(field!(style.litter), &style.litter);
        expect!(style.door, Door, "a door");
        expect!(style.low_door, Door, "a door");
        expect!(style.fountain, Fountain, "a fountain");
        expect!(style.course_kit, CourseKit, "a course kit");
        expect!(style.puzzle_kit, PuzzleKit, "a puzzle kit");
        expect!(style.fight_kit, FightKit, "a fight kit");
    }
    if let Some(kit) = copy_of::<PuzzleKit>(node) {
        expect!(kit.braziers, BrazierPuzzle, "a brazier puzzle");
        expect!(kit.plates, PlatePuzzle, "a plate puzzle");
        expect!(kit.runes, RunePuzzle, "a rune puzzle");
        expect!(kit.blocks, BlockPuzzle, "a block puzzle");
    }
    if let Some(kit) = copy_of::<FightKit>(node) {
        messages.expect_some(field!(kit.enemies), &kit.enemies);
        messages.expect::<Enemy>(
            &field!(kit.enemies).label(),
            kit.enemies.iter().flatten(),
            "an enemy",
        );
        expect!(kit.boss, Enemy, "an enemy");
        expect!(kit.heart, Heart, "a heart");
    }
    if let Some(summon) = copy_of::<Summon>(node) {
        expect!(summon.enemy, Enemy, "an enemy");
    }
    if let Some(marker) = copy_of::<RoomMarker>(node) {
        expect!(marker.enemy, Enemy, "an enemy");
    }
    threats_of(node).for_each(|threat| messages.expect::<Threat>("Threat", &threat, "a threat"));
    let warn = |message| Warning::on(node, WarningKind::MissingResource, message);
    messages.0.into_iter().map(warn).collect()
}

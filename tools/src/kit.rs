//! What each mode's levels are made of, for the sketcher, the warnings and the editor.

use crate::reflect::{Content, has, script_with_id};
use fyrox::core::{TypeUuidProvider, Uuid};
use fyrox::scene::{dim2::rigidbody::RigidBody, node::Node};
use game::dungeon::{DungeonHero, DungeonLevel, Journey, RoomCard, RoomMarker, fight::Enemy};
use game::gauntlet::{GauntletLevel, GauntletSettings, Hero};
use game::re::{BotHint, Gate, Graveyard, Plate, ReLevel, Seesaw, SquareHero};
use game::scripts::{Checkpoint, Coin, FollowCamera, Goal, Hazard, Patrol};
use game::sim::scenes_in;
use game::turtle::{Lane, Spawner, Turtle, TurtleLevel, TurtleSettings};
use game::words::WordsLevel;
use rules::sketch::Mark;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// How a mode's levels hold the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Seen from above, with walls all round.
    Floor,
    /// Seen from the side, with open sky and perhaps pits.
    Platforms,
    /// No tiles.
    Lanes,
    /// Rooms that are built when it is played.
    Rooms,
    /// One of those rooms.
    Layout,
    /// There is no hero, and the scene is only seen behind the screens.
    Backdrop,
}

/// Something that a level cannot do without.
pub struct Part {
    pub name: &'static str,
    pub script: fn() -> Uuid,
    /// Within `data/prefabs/`, with no extension.
    pub prefab: &'static str,
    pub count: RangeInclusive<usize>,
}

impl Part {
    const fn one<T: TypeUuidProvider>(name: &'static str, prefab: &'static str) -> Self {
        Self {
            name,
            script: T::type_uuid,
            prefab,
            count: 1..=1,
        }
    }

    const fn at_least(mut self, fewest: usize) -> Self {
        self.count = fewest..=usize::MAX;
        self
    }
}

const CAMERA: Part = Part::one::<FollowCamera>("camera", "camera");

pub struct Kit {
    /// As [`game::mode::Mode::name`].
    pub mode: &'static str,
    pub title: &'static str,
    pub ground: Ground,
    level_script: fn() -> Uuid,
    /// The start comes first.
    pub parts: &'static [Part],
    /// The prefab for each mark of a sketch.
    pub(crate) marks: &'static [(Mark, &'static str)],
}

impl Kit {
    pub const GAUNTLET: Self = Self {
        mode: "gauntlet",
        title: "Gauntlet",
        ground: Ground::Floor,
        level_script: GauntletLevel::type_uuid,
        parts: &[
            Part::one::<Hero>("start", "gauntlet/hero"),
            Part::one::<Goal>("goal", "gauntlet/goal").at_least(1),
            Part::one::<GauntletSettings>("settings node", "gauntlet/settings"),
            CAMERA,
        ],
        marks: &[
            (Mark::Start, "gauntlet/hero"),
            (Mark::Goal, "gauntlet/goal"),
            (Mark::Coin, "gauntlet/coin"),
            (Mark::Spike, "gauntlet/spike"),
            (Mark::Saw, "gauntlet/saw"),
        ],
    };

    pub const RE: Self = Self {
        mode: "re",
        title: "/re/",
        ground: Ground::Platforms,
        level_script: ReLevel::type_uuid,
        parts: &[
            Part::one::<SquareHero>("start", "re/hero"),
            Part::one::<Goal>("goal", "re/goal").at_least(1),
            Part::one::<Graveyard>("graveyard", "re/graveyard"),
            CAMERA,
        ],
        marks: &[
            (Mark::Start, "re/hero"),
            (Mark::Goal, "re/goal"),
            (Mark::Coin, "gauntlet/coin"),
            (Mark::Spike, "re/live_block"),
            (Mark::Saw, "re/saw"),
            (Mark::Checkpoint, "re/checkpoint"),
        ],
    };

    pub const TURTLE: Self = Self {
        mode: "turtle",
        title: "Turtle Run",
        ground: Ground::Lanes,
        level_script: TurtleLevel::type_uuid,
        parts: &[
            Part::one::<Turtle>("start", "turtle/turtle"),
            Part::one::<Lane>("lane", "turtle/lane").at_least(2),
            Part::one::<Spawner>("spawner", "turtle/spawner"),
            Part::one::<TurtleSettings>("settings node", "turtle/settings"),
            CAMERA,
        ],
        marks: &[],
    };

    pub const DUNGEON: Self = Self {
        mode: "dungeon",
        title: "Dungeon",
        ground: Ground::Rooms,
        level_script: DungeonLevel::type_uuid,
        parts: &[
            Part::one::<DungeonHero>("hero", "dungeon/hero"),
            Part::one::<Journey>("journey node", "dungeon/journey"),
            CAMERA,
        ],
        marks: &[],
    };

    pub const WORDS: Self = Self {
        mode: "words",
        title: "Wordsmith",
        ground: Ground::Backdrop,
        level_script: WordsLevel::type_uuid,
        parts: &[CAMERA],
        marks: &[],
    };

    /// A prefab, but it is edited and played as a level is. [`crate::rooms`] knows its parts.
    pub const ROOM: Self = Self {
        mode: "dungeon",
        title: "Room",
        ground: Ground::Layout,
        level_script: RoomCard::type_uuid,
        parts: &[],
        marks: &[],
    };

    /// One for each mode.
    pub const ALL: [&Self; 5] = [
        &Self::GAUNTLET,
        &Self::RE,
        &Self::TURTLE,
        &Self::DUNGEON,
        &Self::WORDS,
    ];

    /// `None` for a prefab or any other scene that is neither a level nor a room.
    pub fn of(content: Content) -> Option<&'static Self> {
        let root = &content.graph[content.root];
        Self::ALL
            .into_iter()
            .chain([&Self::ROOM])
            .find(|kit| script_with_id(root, (kit.level_script)()).is_some())
    }

    /// The script that its heroes have.
    fn hero(&self) -> Option<Uuid> {
        let start = self
            .parts
            .first()
            .filter(|_| self.ground != Ground::Backdrop);
        start.map(|start| (start.script)())
    }

    pub fn heroes<'a>(&self, content: Content<'a>) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.hero()
            .into_iter()
            .flat_map(move |id| content.with_id(id))
    }

    /// An empty level, with a `Walls` tile map, perhaps a `Floor`, and a node for each group.
    pub(crate) fn template(&self) -> PathBuf {
        format!("data/templates/{}.rgs", self.mode).into()
    }

    /// The small playable level that New level copies.
    pub fn starter(&self) -> PathBuf {
        format!("data/templates/new/{}.rgs", self.mode).into()
    }

    /// The mode's own prefabs, and those that it borrows. What goes into generated rooms is left out.
    pub fn prefabs(&self) -> Vec<PathBuf> {
        let own = match self.ground {
            Ground::Rooms => Vec::new(),
            _ => scenes_in(format!("data/prefabs/{}", self.mode)),
        };
        let mut files: Vec<_> = own
            .into_iter()
            .chain(self.parts.iter().map(|part| prefab_file(part.prefab)))
            .chain(self.marks.iter().map(|(_, prefab)| prefab_file(prefab)))
            .collect();
        files.sort();
        files.dedup();
        files
    }
}

/// The file of a prefab such as `re/saw`.
pub fn prefab_file(prefab: &str) -> PathBuf {
    format!("data/prefabs/{prefab}.rgs").into()
}

/// What a thing is for, which decides its place in the palette and in the node tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Start,
    Goal,
    Checkpoints,
    Coins,
    Hazards,
    Machines,
    Hints,
    Markers,
    Enemies,
    Props,
    Traps,
    Decor,
    Fittings,
}

impl Group {
    pub fn of(node: &Node) -> Self {
        let is_hero = |kit: &&Kit| {
            kit.hero()
                .is_some_and(|id| script_with_id(node, id).is_some())
        };
        let is_machine =
            has::<Plate>(node) || has::<Gate>(node) || has::<Seesaw>(node) || has::<Patrol>(node);
        let groups = [
            (Kit::ALL.iter().any(is_hero), Self::Start),
            (has::<Goal>(node), Self::Goal),
            (has::<Checkpoint>(node), Self::Checkpoints),
            (has::<Coin>(node), Self::Coins),
            (has::<Hazard>(node), Self::Hazards),
            (is_machine, Self::Machines),
            (has::<BotHint>(node), Self::Hints),
            (has::<RoomMarker>(node), Self::Markers),
            (node.scripts().next().is_none(), Self::Decor),
        ];
        let fitting = groups.into_iter().find(|&(fits, _)| fits);
        fitting.map_or(Self::Fittings, |(_, group)| group)
    }

    /// The same in one of the dungeon's rooms.
    pub fn in_room(node: &Node) -> Self {
        let groups = [
            (has::<RoomMarker>(node), Self::Markers),
            (has::<Enemy>(node), Self::Enemies),
            (has::<Hazard>(node), Self::Traps),
            (node.cast::<RigidBody>().is_some(), Self::Props),
        ];
        let fitting = groups.into_iter().find(|&(fits, _)| fits);
        fitting.map_or(Self::Decor, |(_, group)| group)
    }

    /// The root's child with this group's name, or else the root. Where there is a spawner, it takes
    /// hazards and coins, because it moves its children.
    pub fn parent_in(self, content: Content<'_>) -> &Node {
        // An enemy is placed as a marker that names it.
        let group = if self == Self::Enemies {
            Self::Markers
        } else {
            self
        };
        let (root, name) = (&content.graph[content.root], format!("{group:?}"));
        let mut children = root.children().iter().map(|&child| &content.graph[child]);
        let folder = children.find(|child| child.name() == name && child.resource().is_none());
        let spawner = content
            .with::<Spawner>()
            .filter(|_| matches!(self, Self::Hazards | Self::Coins));
        folder.into_iter().chain(spawner).next().unwrap_or(root)
    }
}

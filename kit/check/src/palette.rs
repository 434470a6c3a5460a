//! What a mode's levels are made of, for the sketcher, the warnings and the editor.

use crate::content::{Content, script_with_id};
use fyrox::core::{TypeUuidProvider, Uuid};
use fyrox::scene::{dim2::rigidbody::RigidBody, node::Node};
use rules::sketch::Mark;
use sim::Terrain;
use sim::declared::{Fact, Role, facts_of, harm_of, has_role};
use sim::parts::scenes_in;
use sim::scripts::FollowCamera;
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
    Open,
    /// Put together from pieces when it is played.
    Assembled,
    /// One of those pieces. It is a prefab, but is edited and played as a level is.
    Piece,
    /// There is no hero, and the scene is only seen behind the screens.
    Backdrop,
}

/// What a part is known by.
#[derive(Clone, Copy)]
enum Sign {
    Script(fn() -> Uuid),
    Role(Role),
}

/// Something that a level cannot do without.
pub struct Part {
    pub name: &'static str,
    sign: Sign,
    /// Within `data/prefabs/`, with no extension.
    pub prefab: &'static str,
    pub count: RangeInclusive<usize>,
}

impl Part {
    pub const CAMERA: Self = Self::one::<FollowCamera>("camera", "camera");

    /// Just one node with script `T`.
    pub const fn one<T: TypeUuidProvider>(name: &'static str, prefab: &'static str) -> Self {
        Self {
            name,
            sign: Sign::Script(T::type_uuid),
            prefab,
            count: 1..=1,
        }
    }

    /// One or more.
    pub const fn goal(prefab: &'static str) -> Self {
        Self {
            name: "goal",
            sign: Sign::Role(Role::Goal),
            prefab,
            count: 1..=usize::MAX,
        }
    }

    pub const fn at_least(mut self, fewest: usize) -> Self {
        self.count = fewest..=usize::MAX;
        self
    }

    pub fn fits(&self, node: &Node) -> bool {
        match self.sign {
            Sign::Script(id) => script_with_id(node, id()).is_some(),
            Sign::Role(wanted) => has_role(node, |role| role == wanted),
        }
    }
}

/// Such as `Palette::of::<MazeLevel>("maze", "Maze", Ground::Floor).with_parts(&[Part::CAMERA])`, in
/// a `const`.
pub struct Palette {
    /// As [`sim::mode::Mode::name`].
    pub mode: &'static str,
    pub title: &'static str,
    pub ground: Ground,
    pub parts: &'static [Part],
    /// The prefab for each mark of a sketch. With none, its levels cannot be sketched.
    pub marks: &'static [(Mark, &'static str)],
    /// A level's ground as its mode will read it, which may take in more than was drawn.
    pub terrain: fn(Content) -> Result<Terrain, String>,
    /// The lines that the editor draws across a level, each with its label and its height in tiles.
    pub guides: fn(Content) -> Vec<(String, f32)>,
    /// Where New level puts a copy of its starter, if that is a piece.
    pub folder: Option<&'static str>,
    borrowed: &'static [&'static str],
    root_script: fn() -> Uuid,
    template: &'static str,
}

impl Palette {
    /// For the scenes whose root has script `T`.
    pub const fn of<T: TypeUuidProvider>(
        mode: &'static str,
        title: &'static str,
        ground: Ground,
    ) -> Self {
        Self {
            mode,
            title,
            ground,
            parts: &[],
            marks: &[],
            terrain: |content| Terrain::read(content.graph),
            guides: |_| Vec::new(),
            folder: None,
            borrowed: &[],
            root_script: T::type_uuid,
            template: mode,
        }
    }

    pub const fn with_parts(self, parts: &'static [Part]) -> Self {
        Self { parts, ..self }
    }

    pub const fn with_marks(self, marks: &'static [(Mark, &'static str)]) -> Self {
        Self { marks, ..self }
    }

    pub const fn with_terrain(self, terrain: fn(Content) -> Result<Terrain, String>) -> Self {
        Self { terrain, ..self }
    }

    pub const fn with_guides(self, guides: fn(Content) -> Vec<(String, f32)>) -> Self {
        Self { guides, ..self }
    }

    pub const fn with_folder(self, folder: &'static str) -> Self {
        let folder = Some(folder);
        Self { folder, ..self }
    }

    /// Offers these prefabs of other modes too, such as `maze/saw`.
    pub const fn with_borrowed(self, borrowed: &'static [&'static str]) -> Self {
        Self { borrowed, ..self }
    }

    /// Names its template and its starter, if the mode's name does not.
    pub const fn with_template(self, template: &'static str) -> Self {
        Self { template, ..self }
    }

    pub fn fits(&self, content: Content) -> bool {
        script_with_id(&content.graph[content.root], (self.root_script)()).is_some()
    }

    /// An empty level, with a `Walls` tile map, perhaps a `Floor`, and a node for each group.
    pub fn template(&self) -> PathBuf {
        format!("data/templates/{}.rgs", self.template).into()
    }

    /// The small playable level that New level copies.
    pub fn starter(&self) -> PathBuf {
        format!("data/templates/new/{}.rgs", self.template).into()
    }

    /// The mode's own prefabs, and those that it borrows. What goes into pieces is left out.
    pub fn prefabs(&self) -> Vec<PathBuf> {
        let own = match self.ground {
            Ground::Assembled => Vec::new(),
            _ => scenes_in(format!("data/prefabs/{}", self.mode)),
        };
        let mut files: Vec<_> = own
            .into_iter()
            .chain(self.parts.iter().map(|part| prefab_file(part.prefab)))
            .chain(self.marks.iter().map(|(_, prefab)| prefab_file(prefab)))
            .chain(self.borrowed.iter().map(|prefab| prefab_file(prefab)))
            .collect();
        files.sort();
        files.dedup();
        files
    }
}

/// The file of a prefab such as `maze/saw`.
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
        let is = |wanted: Role| has_role(node, |role| role == wanted);
        let groups = [
            (is(Role::Hero), Self::Start),
            (is(Role::Goal), Self::Goal),
            (
                has_role(node, |it| matches!(it, Role::Checkpoint(_))),
                Self::Checkpoints,
            ),
            (
                has_role(node, |it| matches!(it, Role::Coin(_))),
                Self::Coins,
            ),
            (harm_of(node).is_some(), Self::Hazards),
            (is(Role::Machine), Self::Machines),
            (is(Role::Hint), Self::Hints),
            (is(Role::Marker), Self::Markers),
            (node.scripts().next().is_none(), Self::Decor),
        ];
        let fitting = groups.into_iter().find(|&(fits, _)| fits);
        fitting.map_or(Self::Fittings, |(_, group)| group)
    }

    /// The same in a [`Ground::Piece`].
    pub fn in_piece(node: &Node) -> Self {
        let groups = [
            (has_role(node, |it| it == Role::Marker), Self::Markers),
            (has_role(node, |it| it == Role::Enemy), Self::Enemies),
            (harm_of(node).is_some(), Self::Traps),
            (node.cast::<RigidBody>().is_some(), Self::Props),
        ];
        let fitting = groups.into_iter().find(|&(fits, _)| fits);
        fitting.map_or(Self::Decor, |(_, group)| group)
    }

    /// The root's child with this group's name, or else the root. Where there is a nursery, it takes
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
        let nurseries = (content.nodes())
            .filter(|_| matches!(self, Self::Hazards | Self::Coins))
            .filter(|node| {
                facts_of(node)
                    .iter()
                    .any(|(_, fact)| *fact == Fact::Nursery)
            });
        folder.into_iter().chain(nurseries).next().unwrap_or(root)
    }
}

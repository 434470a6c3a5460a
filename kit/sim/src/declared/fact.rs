//! What the editor and the warnings need to know of a script.

use crate::space::Vec2;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;

/// One of a script's own fields, which the editor may set. [`field!`](crate::field) makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field(#[doc(hidden)] pub &'static str);

impl Field {
    pub fn name(self) -> &'static str {
        self.0
    }

    /// As the Inspector shows it: `hit_area` is "Hit Area".
    pub fn label(self) -> String {
        let capital =
            |word: &str| word.get(..1).unwrap_or("").to_uppercase() + word.get(1..).unwrap_or("");
        self.0.split('_').map(capital).collect::<Vec<_>>().join(" ")
    }
}

/// Names a field so that the compiler checks it: `field!(self.travel)`.
#[macro_export]
macro_rules! field {
    ($script:ident.$field:ident) => {{
        let _ = &$script.$field;
        $crate::declared::Field(stringify!($field))
    }};
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// It is touched, so its node needs a sensor collider as a child.
    NeedsSensor,
    /// It is solid, so its node must be a rigid body with a collider.
    NeedsBody,
    /// This field needs a file, and has none.
    LacksFile(Field),
    /// This field must name a collider, which it switches on and off.
    SwitchesCollider(Field, Handle<Node>),
    /// It goes this far, in tiles rightwards and upwards. The editor draws that, and drags its end.
    Travels(Field, Vec2),
    /// It points or pushes this way, rightwards and upwards. A mirror turns that round.
    Heads(Field, Vec2),
    /// This picture shows this row of its sheet, for the way that it heads.
    ShowsRow(Handle<Node>, u32),
    /// The Link tool drags from it. The text is what to call it, such as "plate".
    Trigger(&'static str),
    /// What to call the thing that this trigger is meant for, such as "gate".
    Opens(&'static str),
    /// The Link tool drags between two of a kind, and names each in the other's field.
    Paired {
        /// What to call it, such as "teleporter".
        name: &'static str,
        field: Field,
        partner: Handle<Node>,
    },
    /// Its solid colliders stop only what comes down onto them.
    SolidFromAbove,
    /// The Link tool drags to it, and lists the triggers in this field.
    Triggered {
        /// What to call it, such as "gate".
        name: &'static str,
        /// What to call its triggers.
        trigger: &'static str,
        field: Field,
        triggers: Vec<Handle<Node>>,
    },
    /// Its body has this radius, in tiles.
    Girth(f32),
    /// It hurts within this radius, in tiles.
    Danger(f32),
    /// It is a camera that looks this far ahead of the hero.
    Leads(Vec2),
    /// The editor picks the edge pictures of its tile map.
    AutoEdges,
    /// It moves its children, so new coins and hazards are put under it.
    Nursery,
    /// This field holds its level's title.
    Titled(Field),
    /// Every way to the goal is meant to go through it or take it, so one that does not is a
    /// shortcut. The text is what to call it, such as "gate".
    OnTheWay(&'static str),
    /// This field holds its level's par, in deaths.
    Par(Field, u32),
    /// This field holds the par of the section that starts here, if it has one. A level's root says
    /// it of the first section.
    SectionPar(Field, Option<u32>),
    /// What to call it in place of "coin".
    Treasure(&'static str),
    /// This field holds a laxer mark than par, in deaths, which keeps its distance when a tool sets par.
    AbovePar(Field, u32),
    /// A line of advice for the player.
    Advice(String),
}

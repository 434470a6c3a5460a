//! What a script says that it can do, for the clear check.

use super::prelude::*;
use fyrox::core::{Uuid, parking_lot::Mutex};
use fyrox::script::{Script, constructor::ScriptConstructorContainer};
use std::collections::BTreeMap;

/// Something that a script does which bears on whether a level can be cleared. Pictures, sounds and
/// the score do not.
#[derive(Clone, Debug)]
pub enum Power {
    /// Touching its body may clear the level.
    Clears,
    /// Touching its body may make that the place where the hero comes back.
    SetsStart,
    /// Touching its body always kills a hero that has one life.
    Kills,
    /// It moves its node along a line, at most this far in world coordinates.
    Slides(Vec2),
    /// It moves or turns its node in any other way.
    Roams,
    /// It switches off or removes its node, or nodes under it.
    Vanishes,
    /// It switches another node on or off.
    Switches(Handle<Node>),
    /// It adds copies of a prefab to the level, anywhere.
    Spawns(ModelResource),
    /// It makes its node the hero of its mode.
    Plays,
}

/// A script that can list all that it does. One that does something for which there is no
/// [`Power`], such as moving the hero, must not implement this: it then counts as able to do anything.
pub trait Declared {
    fn powers(&self) -> Vec<Power>;
}

type Ask = fn(&Script) -> Option<Vec<Power>>;

/// The engine's own list of scripts has no room for this. It is filled wherever scripts are
/// registered, so it always knows the types of the build that it is part of.
static DECLARED: Mutex<BTreeMap<Uuid, Ask>> = Mutex::new(BTreeMap::new());

pub trait AddDeclared {
    /// Registers a script as `add` does, and lets tools ask it for its powers.
    fn add_declared<T>(&self, name: &str) -> &Self
    where
        T: Declared + ScriptTrait + TypeUuidProvider + Default;
}

impl AddDeclared for ScriptConstructorContainer {
    fn add_declared<T>(&self, name: &str) -> &Self
    where
        T: Declared + ScriptTrait + TypeUuidProvider + Default,
    {
        let ask: Ask = |script| script.cast::<T>().map(T::powers);
        DECLARED.lock().insert(T::type_uuid(), ask);
        self.add::<T>(name)
    }
}

/// `None` if the script does not say. The editor must not ask, because a reload changes the layout
/// of its scripts; its checks run in a child process.
pub fn powers_of(script: &Script) -> Option<Vec<Power>> {
    let ask = *DECLARED.lock().get(&script.id())?;
    ask(script)
}

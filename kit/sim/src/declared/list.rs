//! Registering scripts, with the engine and as ones that can be asked.

use super::Declared;
use fyrox::core::{TypeUuidProvider, Uuid, parking_lot::RwLock};
use fyrox::fxhash::FxHashMap;
use fyrox::script::constructor::{ScriptConstructor, ScriptConstructorContainer};
use fyrox::script::{Script, ScriptTrait};
use std::cell::RefCell;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone, Copy)]
struct Casts {
    shared: fn(&Script) -> Option<&dyn Declared>,
    unique: fn(&mut Script) -> Option<&mut dyn Declared>,
}

/// How to ask each script. The engine's own list of scripts has no room for that.
#[derive(Clone, Default)]
pub struct Declarations(FxHashMap<Uuid, Casts>);

static DECLARATIONS: LazyLock<RwLock<Declarations>> = LazyLock::new(RwLock::default);

/// Rises after each change to them.
static VERSION: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// A copy, with its version. Threads that shared the lock would slow each other down.
    static KNOWN: RefCell<(u64, Declarations)> = RefCell::default();
}

fn change(edit: impl FnOnce(&mut Declarations)) {
    edit(&mut DECLARATIONS.write());
    VERSION.fetch_add(1, Ordering::Release);
}

fn casts_of(script: &Script) -> Option<Casts> {
    let (id, version) = (script.id(), VERSION.load(Ordering::Acquire));
    KNOWN.with_borrow_mut(|known| {
        if known.0 != version {
            *known = (version, Declarations::current());
        }
        known.1.0.get(&id).copied()
    })
}

impl Declarations {
    /// Those of the scripts that this program or library has registered.
    pub fn current() -> Self {
        DECLARATIONS.read().clone()
    }

    /// For a program whose scripts come from a reloaded library: it must ask them in that library's
    /// code, which knows how they are laid out now.
    pub fn adopt(self) {
        change(|all| *all = self);
    }
}

pub fn declared(script: &Script) -> Option<&dyn Declared> {
    (casts_of(script)?.shared)(script)
}

pub fn declared_mut(script: &mut Script) -> Option<&mut dyn Declared> {
    (casts_of(script)?.unique)(script)
}

/// The scripts that scenes can use.
pub struct ScriptList<'a> {
    constructors: &'a ScriptConstructorContainer,
    /// The plugin's. A reload swaps only the scripts that have it, whichever crate they are from.
    assembly_name: &'static str,
}

impl<'a> ScriptList<'a> {
    pub fn new(constructors: &'a ScriptConstructorContainer, assembly_name: &'static str) -> Self {
        Self {
            constructors,
            assembly_name,
        }
    }

    /// `name` is what the Inspector calls it.
    ///
    /// # Panics
    /// If another script has its UUID.
    pub fn add<T: ScriptTrait + TypeUuidProvider + Default>(&self, name: &str) -> &Self {
        let constructor = ScriptConstructor {
            constructor: Box::new(|| Script::new(T::default())),
            name: name.into(),
            source_path: T::source_path(),
            assembly_name: self.assembly_name,
        };
        let added = self.constructors.add_custom(T::type_uuid(), constructor);
        assert!(
            added.is_ok(),
            "the script {name} has another script's UUID; give it a new one"
        );
        self
    }

    /// Those that a crate's own function registers.
    pub fn add_all(&self, register: fn(&Self)) -> &Self {
        register(self);
        self
    }

    /// The same as [`Self::add`] for a script that says what it does.
    pub fn add_declared<T>(&self, name: &str) -> &Self
    where
        T: Declared + ScriptTrait + TypeUuidProvider + Default,
    {
        let casts = Casts {
            shared: |script| Some(script.cast::<T>()?),
            unique: |script| Some(script.cast_mut::<T>()?),
        };
        change(|all| _ = all.0.insert(T::type_uuid(), casts));
        self.add::<T>(name)
    }
}

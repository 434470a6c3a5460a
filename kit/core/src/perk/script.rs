//! A perk's script, and how it gets its asset's numbers.

use super::asset::{LARGEST_NUMBER, LONGEST_DESCRIPTION, LONGEST_NAME};
use super::{Asset, AssetError, Factor};
use std::any::Any;
use std::sync::Arc;

/// Whose perk it is, and how it is used there. It follows from the folder that its script is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerkKind {
    pub mode: &'static str,
    /// In lower case, such as `gift`.
    pub name: &'static str,
    /// What a player reads.
    pub title: &'static str,
    /// A sentence that says where a player comes across one.
    pub how_found: &'static str,
}

/// A script with its numbers, as whichever trait its mode has for triggers.
#[derive(Clone)]
pub struct Built(Arc<dyn Any + Send + Sync>);

impl Built {
    pub fn of<Triggers: ?Sized + Send + Sync + 'static>(script: Box<Triggers>) -> Self {
        Self(Arc::new(script))
    }

    /// `None` if it is another mode's.
    pub fn get<Triggers: ?Sized + 'static>(&self) -> Option<&Triggers> {
        self.0.downcast_ref::<Box<Triggers>>().map(|it| &**it)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PerkScript {
    /// Its file's.
    pub name: &'static str,
    pub kind: PerkKind,
    pub read: fn(&mut Numbers) -> Result<Built, AssetError>,
}

/// Declares a script's struct, whose fields are filled in from the asset's numbers of those names.
/// The mode's `Perk` trait must be in scope.
#[macro_export]
macro_rules! perk {
    ($name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        struct $name { $($field: $type),* }

        pub fn read(_numbers: &mut $crate::perk::Numbers) -> Result<$crate::perk::Built, $crate::perk::AssetError> {
            Ok($crate::perk::Built::of::<dyn Perk>(Box::new($name { $($field: $crate::perk::Value::read(_numbers, stringify!($field))?),* })))
        }
    };
}

/// Hands out an asset's values, and notes which were asked for.
pub struct Numbers<'a> {
    asset: &'a Asset,
    used: Vec<&'static str>,
}

impl Numbers<'_> {
    pub const LARGEST: f64 = LARGEST_NUMBER;

    /// The asset's letters, as they are written.
    pub fn letters(&mut self) -> &str {
        self.used.push(Asset::LETTERS);
        &self.asset.letters
    }

    pub fn get(&mut self, name: &'static str) -> Result<f64, AssetError> {
        self.used.push(name);
        let number = *self
            .asset
            .numbers
            .get(name)
            .ok_or(AssetError::MissingNumber(name))?;
        if (0.0..=LARGEST_NUMBER).contains(&number) {
            Ok(number)
        } else {
            Err(AssetError::OutOfRange(name))
        }
    }
}

/// What a script's field can be.
pub trait Value: Sized {
    fn read(numbers: &mut Numbers, name: &'static str) -> Result<Self, AssetError>;
}

impl Value for Factor {
    fn read(numbers: &mut Numbers, name: &'static str) -> Result<Self, AssetError> {
        numbers.get(name).map(Self::of)
    }
}

impl Value for u64 {
    fn read(numbers: &mut Numbers, name: &'static str) -> Result<Self, AssetError> {
        let number = numbers.get(name)?;
        (number.fract() == 0.0)
            .then_some(number as Self)
            .ok_or(AssetError::NotWhole(name))
    }
}

impl Asset {
    /// Its script with its numbers. They and the description must agree, so that it cannot lie.
    pub fn build(&self, scripts: &[PerkScript]) -> Result<(PerkKind, Built), AssetError> {
        let mut named = scripts.iter().filter(|script| script.name == self.script);
        let script =
            (named.next()).ok_or_else(|| AssetError::UnknownScript(self.script.clone()))?;
        if named.next().is_some() {
            return Err(AssetError::TwoScripts(self.script.clone()));
        }
        let mut numbers = Numbers {
            asset: self,
            used: Vec::new(),
        };
        let perk = (script.read)(&mut numbers)?;
        let letters = (!self.letters.is_empty()).then_some(Self::LETTERS);
        let mut given = self.numbers.keys().map(String::as_str).chain(letters);
        if let Some(name) = given.find(|name| !numbers.used.contains(name)) {
            return Err(AssetError::Unused(name.into()));
        }
        let mut wording = self.description.clone();
        for name in numbers.used {
            let placeholder = format!("{{{name}}}");
            if !wording.contains(&placeholder) {
                return Err(AssetError::Unshown(name));
            }
            wording = wording.replace(&placeholder, "");
        }
        let fits = |text: &str, longest| (1..=longest).contains(&text.trim().chars().count());
        match () {
            () if !fits(&self.name, LONGEST_NAME) => Err(AssetError::BadName),
            () if !fits(&self.described(), LONGEST_DESCRIPTION) => Err(AssetError::BadLength),
            () if wording.contains(['{', '}']) => Err(AssetError::UnknownPlaceholder),
            () if wording.contains(|c: char| c.is_ascii_digit()) => Err(AssetError::Digit),
            () => Ok((script.kind, perk)),
        }
    }
}

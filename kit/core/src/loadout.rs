//! What a player brings into a run. Each mode has parts of its own, which the kit only carries.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::collections::BTreeMap;

/// Its default is what a newcomer starts with.
pub trait LoadoutPart: Default + Serialize + DeserializeOwned {
    /// Its key in a replay.
    const KEY: &'static str;
}

/// A [`LoadoutPart`]'s type, as a value.
#[derive(Clone, Copy, Debug)]
pub struct LoadoutFormat {
    key: &'static str,
    settle: fn(&Loadout) -> serde_json::Result<Value>,
}

impl LoadoutFormat {
    pub const fn of<P: LoadoutPart>() -> Self {
        Self {
            key: P::KEY,
            settle: |loadout| serde_json::to_value(loadout.try_get::<P>()?),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the run's {key} loadout is damaged ({cause})")]
pub struct DamagedLoadout {
    key: &'static str,
    cause: serde_json::Error,
}

/// The default is the base loadout of every mode.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Loadout(BTreeMap<String, Value>);

impl Loadout {
    pub fn of(part: &impl LoadoutPart) -> Self {
        Self::default().with(part)
    }

    #[must_use]
    pub fn with(mut self, part: &impl LoadoutPart) -> Self {
        self.set(part);
        self
    }

    /// # Panics
    /// If the type has no JSON form, as a map whose keys are not text has none.
    pub fn set<P: LoadoutPart>(&mut self, part: &P) {
        let value = serde_json::to_value(part).expect("a loadout can be written as JSON");
        self.0.insert(P::KEY.into(), value);
    }

    /// For one that came from a file.
    pub fn try_get<P: LoadoutPart>(&self) -> serde_json::Result<P> {
        self.0
            .get(P::KEY)
            .map_or_else(|| Ok(P::default()), P::deserialize)
    }

    /// For a run's, which was [settled](Self::settled) as it started. It is read afresh each time.
    pub fn get<P: LoadoutPart>(&self) -> P {
        self.try_get().unwrap_or_default()
    }

    /// With each part that `other` has in place of its own.
    #[must_use]
    pub fn overlaid(mut self, other: &Self) -> Self {
        self.0.extend(other.0.clone());
        self
    }

    /// Just these parts, each written in full, so that loadouts which play alike are equal.
    pub fn settled(&self, formats: &[LoadoutFormat]) -> Result<Self, DamagedLoadout> {
        let settle = |&LoadoutFormat { key, settle }| {
            let value = settle(self).map_err(|cause| DamagedLoadout { key, cause })?;
            Ok((key.into(), value))
        };
        formats
            .iter()
            .map(settle)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Whether it gives nothing beyond what a newcomer has.
    pub fn is_base(&self, formats: &[LoadoutFormat]) -> bool {
        let [own, base] = [self, &Self::default()].map(|it| it.settled(formats).ok());
        own == base
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    struct Pack {
        ropes: u8,
    }

    impl LoadoutPart for Pack {
        const KEY: &'static str = "climb";
    }

    const FORMATS: &[LoadoutFormat] = &[LoadoutFormat::of::<Pack>()];

    fn read(json: &str) -> Loadout {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn settling_fills_in_a_modes_own_parts_and_drops_the_others() {
        let loadout = read(r#"{"climb": {}, "swim": 3}"#);
        assert_eq!(
            loadout.settled(FORMATS).unwrap(),
            read(r#"{"climb": {"ropes": 0}}"#)
        );
        assert!(loadout.is_base(FORMATS));
        assert!(!Loadout::of(&Pack { ropes: 1 }).is_base(FORMATS));
    }

    #[test]
    fn a_damaged_part_is_refused_by_name() {
        let damaged = read(r#"{"climb": {"ropes": -1}}"#);
        assert!(
            damaged
                .settled(FORMATS)
                .unwrap_err()
                .to_string()
                .contains("climb")
        );
        assert!(!damaged.is_base(FORMATS));
    }

    #[test]
    fn it_survives_a_reload() {
        let loadout = read(
            r#"{"a": {"b": null, "c": [1, -2, 0.5, 18446744073709551615], "d": {}, "e": [], "f": "g"}}"#,
        );
        let kept: Loadout = ron::from_str(&ron::to_string(&loadout).unwrap()).unwrap();
        assert_eq!(kept, loadout);
    }
}

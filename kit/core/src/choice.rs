//! A move, in a mode that is played one move at a time.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error as _};
use serde_json::Value;
use std::fmt;

/// The most bytes of JSON that a move may take.
pub const LONGEST_CHOICE: usize = 39;

/// A value of the mode's own type, held as JSON so that an input stays small and can be copied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    length: u8,
    json: [u8; LONGEST_CHOICE],
}

impl Choice {
    pub fn of(choice: &impl Serialize) -> serde_json::Result<Self> {
        let text = serde_json::to_value(choice)?.to_string();
        let mut json = [0; LONGEST_CHOICE];
        let too_long =
            || serde::ser::Error::custom(format!("a move is over {LONGEST_CHOICE} bytes"));
        (json.get_mut(..text.len()).ok_or_else(too_long)?).copy_from_slice(text.as_bytes());
        Ok(Self {
            length: text.len() as u8,
            json,
        })
    }

    /// `None` if it is not one of the mode's moves.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(self.bytes()).ok()
    }

    fn bytes(&self) -> &[u8] {
        &self.json[..self.length.into()]
    }
}

impl fmt::Debug for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.bytes()))
    }
}

impl Serialize for Choice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value: Value = serde_json::from_slice(self.bytes()).map_err(S::Error::custom)?;
        value.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Choice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of(&Value::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Move {
        Pass,
        Upgrade { upgrade: u8, tile: u8 },
    }

    #[test]
    fn a_move_is_written_as_its_own_json_and_survives_a_reload() {
        for own in [
            Move::Pass,
            Move::Upgrade {
                upgrade: 255,
                tile: 255,
            },
        ] {
            let choice = Choice::of(&own).unwrap();
            assert_eq!(
                serde_json::to_value(choice).unwrap(),
                serde_json::to_value(&own).unwrap()
            );
            let kept: Choice = ron::from_str(&ron::to_string(&choice).unwrap()).unwrap();
            assert_eq!(kept.read(), Some(own));
        }
    }

    #[test]
    fn a_move_that_is_too_long_or_of_another_mode_is_refused() {
        assert!(Choice::of(&"a".repeat(LONGEST_CHOICE)).is_err());
        assert_eq!(Choice::of(&7).unwrap().read::<Move>(), None);
    }
}

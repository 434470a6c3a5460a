//! How far a run has got, in terms that outlast edits of its level.

use rules::grid::Cell;
use rules::loadout::LoadoutPart;
use rules::run::{Aid, StateHash};
use serde::{Deserialize, Serialize};

/// A lantern that has lost its id is still known if it has moved no further, in tiles.
const NUDGE: u32 = 3;

/// Stays with a lantern's node through every edit, and is not passed on to a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LanternId(pub StateHash);

/// A checkpoint or a key, and the tile that it was on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lantern {
    pub x: i32,
    pub y: i32,
    /// Saves of version 2 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<LanternId>,
}

impl From<Cell> for Lantern {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y, id: None }
    }
}

impl Lantern {
    /// In tiles, along the axis on which they are further apart.
    fn distance(&self, other: &Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

/// The keys that had been taken when the latest checkpoint was reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    pub held: Vec<Lantern>,
    /// Their locks are open.
    pub used: Vec<Lantern>,
}

impl Keys {
    fn is_empty(&self) -> bool {
        self.held.is_empty() && self.used.is_empty()
    }
}

/// All that it takes to go on with a run from its latest checkpoint.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    /// Those reached, in order.
    pub checkpoints: Vec<Lantern>,
    pub deaths: u32,
    #[serde(default, skip_serializing_if = "Aid::is_unaided")]
    pub aid: Aid,
    #[serde(default, skip_serializing_if = "Keys::is_empty")]
    pub keys: Keys,
    /// The run is of one section, and ends at the next checkpoint.
    #[serde(default, rename = "alone", skip_serializing_if = "std::ops::Not::not")]
    pub is_alone: bool,
}

impl LoadoutPart for Journey {
    const KEY: &'static str = "re";
}

/// For each saved thing, its place among those that a level has now, or `None` if it is gone. One
/// that was cut and pasted, or drawn again in a sketch, is known by where it stands.
pub fn find_among(saved: &[Lantern], lanterns: &[Lantern]) -> Vec<Option<usize>> {
    let signs: [fn(&Lantern, &Lantern) -> bool; 3] = [
        |then, now| then.id.is_some() && then.id == now.id,
        |then, now| then.distance(now) == 0,
        |then, now| then.distance(now) <= NUDGE,
    ];
    let mut found = vec![None; saved.len()];
    let mut is_taken = vec![false; lanterns.len()];
    for is_same in signs {
        for (then, found) in saved.iter().zip(&mut found) {
            if found.is_none() {
                *found = (0..lanterns.len())
                    .filter(|&now| !is_taken[now] && is_same(then, &lanterns[now]))
                    .min_by_key(|&now| then.distance(&lanterns[now]));
                found.iter().for_each(|&now| is_taken[now] = true);
            }
        }
    }
    found
}

impl Journey {
    /// For each checkpoint reached, its place among a level's lanterns, or `None` if it is gone.
    pub fn find_in(&self, lanterns: &[Lantern]) -> Vec<Option<usize>> {
        find_among(&self.checkpoints, lanterns)
    }

    /// Only what decides how the run goes on, for the state hash.
    pub fn bare(&self) -> Self {
        let bare = |lantern: &Lantern| Lantern {
            id: None,
            ..*lantern
        };
        Self {
            checkpoints: self.checkpoints.iter().map(bare).collect(),
            deaths: self.deaths,
            aid: Aid::Unaided,
            is_alone: self.is_alone,
            keys: Keys {
                held: self.keys.held.iter().map(bare).collect(),
                used: self.keys.used.iter().map(bare).collect(),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lanterns(list: &[(i32, u64)]) -> Vec<Lantern> {
        let lantern = |&(x, id): &(i32, u64)| Lantern {
            x,
            y: 0,
            id: Some(LanternId(StateHash(id))),
        };
        list.iter().map(lantern).collect()
    }

    fn found(now: &[(i32, u64)]) -> Vec<Option<usize>> {
        let journey = Journey {
            checkpoints: lanterns(&[(10, 1), (20, 2)]),
            ..Journey::default()
        };
        journey.find_in(&lanterns(now))
    }

    #[test]
    fn a_lantern_is_followed_however_far_it_moves_even_onto_anothers_tile() {
        assert_eq!(found(&[(900, 2), (20, 1)]), [Some(1), Some(0)]);
    }

    #[test]
    fn one_with_a_new_id_is_known_by_its_place() {
        assert_eq!(found(&[(20, 7), (12, 8), (9, 9)]), [Some(2), Some(0)]);
    }

    #[test]
    fn keys_are_stored_only_if_there_are_any() {
        let plain = r#"{"checkpoints":[{"x":8,"y":1}],"deaths":2}"#;
        let keyed = r#"{"checkpoints":[],"deaths":0,"keys":{"held":[{"x":6,"y":1}],"used":[]}}"#;
        for (text, held) in [(plain, 0), (keyed, 1)] {
            let journey: Journey = serde_json::from_str(text).unwrap();
            assert_eq!(journey.keys.held.len(), held);
            assert_eq!(serde_json::to_string(&journey).unwrap(), text);
        }
    }

    #[test]
    fn a_deleted_one_is_not_mistaken_for_a_later_one() {
        assert_eq!(found(&[(10, 1), (30, 3)]), [Some(0), None]);
    }
}

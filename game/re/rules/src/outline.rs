//! A level's sections, in the order in which the player has come to them.

use crate::explored::Explored;
use crate::journey::{Journey, Keys, Lantern, find_among};
use rules::run::Aid;
use serde::{Deserialize, Serialize};

/// A keepsake in a level.
#[derive(Clone, Copy, Debug)]
pub struct Treasure {
    pub id: Lantern,
    /// Its section's place among [`Outline::pars`], if the designer has named one.
    pub section: Option<usize>,
}

/// What a level's file says. That has no order of play, since a way may double back.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub lanterns: Vec<Lantern>,
    /// Of the first section, and then of each lantern's.
    pub pars: Vec<Option<u32>>,
    pub keepsakes: Vec<Treasure>,
    pub has_keys: bool,
}

/// One section, as a player has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// The first has none.
    lantern: Option<Lantern>,
    depth: Option<usize>,
    /// What it is played with. `None` until it has been reached.
    keys: Option<Keys>,
    pub par: Option<u32>,
    pub best: Option<(Aid, u32)>,
    /// If it holds any, whether they have all been found.
    pub keepsake: Option<bool>,
}

impl Row {
    pub fn is_open(&self) -> bool {
        self.keys.is_some()
    }
}

impl Outline {
    /// For each of its keepsakes, whether the player has it.
    pub fn found(&self, explored: &Explored) -> Vec<bool> {
        let all = self.keepsakes.iter();
        all.map(|it| explored.has_keepsake(&it.id)).collect()
    }

    /// Those not yet reached come last. A clear in an older save, which noted no sections, opens
    /// them all, unless one might need a key.
    pub fn rows(&self, explored: &Explored, is_cleared: bool) -> Vec<Row> {
        let saved = Vec::from_iter(explored.sections.iter().map(|it| it.lantern));
        let (places, found) = (find_among(&saved, &self.lanterns), self.found(explored));
        let row = |(section, &par): (usize, &Option<u32>)| {
            let own = self.keepsakes.iter().zip(&found);
            let own = own.filter(|(it, _)| it.section == Some(section));
            let keepsake = own.map(|(_, &is_found)| is_found).reduce(|a, b| a && b);
            let Some(lantern) = section.checked_sub(1) else {
                return Row {
                    lantern: None,
                    depth: Some(0),
                    keys: Some(Keys::default()),
                    par,
                    best: Aid::first(|aid| explored.first.with(aid)),
                    keepsake,
                };
            };
            let known = places.iter().position(|&it| it == Some(lantern));
            let known = known.map(|it| &explored.sections[it]);
            let by_the_clear = (is_cleared && !self.has_keys).then(Keys::default);
            Row {
                lantern: self.lanterns.get(lantern).copied(),
                depth: known.map(|it| it.depth),
                keys: known.map(|it| it.keys.clone()).or(by_the_clear),
                par,
                best: Aid::first(|aid| known?.best.with(aid)),
                keepsake,
            }
        };
        let mut rows = Vec::from_iter(self.pars.iter().enumerate().map(row));
        rows.sort_by_key(|it| it.depth.unwrap_or(usize::MAX));
        rows
    }
}

/// What plays one of `rows` alone: the lanterns before it are lit, and the next one ends the run.
/// `None` unless it has been reached.
pub fn alone(rows: &[Row], nth: usize) -> Option<Journey> {
    let own = rows.get(nth)?;
    let before = (rows[..nth].iter()).filter(|it| own.depth.is_none() || it.depth < own.depth);
    Some(Journey {
        checkpoints: before.chain([own]).filter_map(|it| it.lantern).collect(),
        keys: own.keys.clone()?,
        is_alone: true,
        ..Journey::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explored::{Finished, Visit};

    fn at(x: i32) -> Lantern {
        Lantern { x, y: 0, id: None }
    }

    fn outline() -> Outline {
        Outline {
            lanterns: [10, 20, 30].map(at).into(),
            pars: [0, 1, 2, 3].map(Some).into(),
            keepsakes: vec![Treasure {
                id: at(35),
                section: Some(3),
            }],
            has_keys: false,
        }
    }

    fn visit(way: &[i32], deaths: u32) -> Visit {
        Visit {
            way: way.iter().copied().map(at).collect(),
            finished: Some(Finished {
                behind: way.len() - 1,
                deaths,
            }),
            ..Visit::default()
        }
    }

    #[test]
    fn sections_come_in_the_order_of_play_and_only_reached_ones_can_be_chosen() {
        let mut explored = Explored::default();
        explored.add(&visit(&[30], 4));
        explored.add(&visit(&[30, 10], 5));
        let rows = outline().rows(&explored, false);
        let seen = |it: &Row| (it.par.unwrap(), it.best.map(|it| it.1), it.keepsake);
        assert_eq!(
            Vec::from_iter(rows.iter().map(seen)),
            [
                (0, Some(4), None),
                (3, Some(5), Some(false)),
                (1, None, None),
                (2, None, None)
            ]
        );
        assert_eq!(alone(&rows, 2).unwrap().checkpoints, [at(30), at(10)]);
        assert_eq!((alone(&rows, 3), alone(&rows, 4)), (None, None));
    }

    #[test]
    fn only_a_better_result_is_news_and_an_assisted_one_is_kept_apart() {
        let mut explored = Explored::default();
        explored.add(&visit(&[10], 2));
        let is_news = [1, 2, 3].map(|deaths| explored.lacks(&visit(&[10], deaths)));
        assert_eq!(is_news, [true, false, false]);
        explored.add(&visit(&[10], 3));
        explored.add(&Visit {
            aid: Aid::Assisted,
            ..visit(&[10], 0)
        });
        let bests = [Aid::Unaided, Aid::Assisted].map(|aid| explored.best(None, aid));
        assert_eq!(bests, [Some(2), Some(0)]);
    }

    #[test]
    fn a_section_keeps_its_best_when_its_lantern_is_pasted_nearby() {
        let mut explored = Explored::default();
        explored.add(&visit(&[11, 20], 2));
        explored.add(&visit(&[10], 0));
        let rows = outline().rows(&explored, false);
        assert_eq!(rows[1].best, Some((Aid::Unaided, 2)));
    }

    #[test]
    fn an_old_clear_opens_every_section_unless_the_level_has_keys() {
        for has_keys in [false, true] {
            let outline = Outline {
                has_keys,
                ..outline()
            };
            let last = alone(&outline.rows(&Explored::default(), true), 3);
            assert_eq!(
                last.map(|it| it.checkpoints.len()),
                (!has_keys).then_some(3)
            );
        }
    }
}

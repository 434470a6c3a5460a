//! Keeping a party on one screen.

use super::{heroes, put};
use crate::dungeon::{DungeonHero, DungeonLevel, cell_at};
use crate::scripts::{self, prelude::*};
use crate::sim::Run;
use serde::{Deserialize, Serialize};

/// How far apart heroes can be, in tiles, with all of them on the screen and clear of the HUD.
const MOST_APART: Vec2 = Vec2::new(28.5, 12.75);
/// A hero within this many tiles of being left behind comes along with one who is.
const SLACK: f32 = 2.0;
/// How fast the camera glides when the middle of a party jumps, in tiles per tick.
const GLIDE: f32 = 0.4;

/// The nodes of a party.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Company {
    /// All who began the run.
    pub set_out: Vec<Handle<Node>>,
    /// Those who have not left.
    pub heroes: Vec<Handle<Node>>,
    /// How often a straggler has been brought along within a room.
    pub brought_along: u32,
}

impl Company {
    pub(super) fn new(heroes: Vec<Handle<Node>>) -> Self {
        Self {
            set_out: heroes.clone(),
            heroes,
            brought_along: 0,
        }
    }

    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        Ok(DungeonLevel::of(graph)?.company())
    }

    pub(super) fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        Ok(DungeonLevel::of_mut(graph)?.company_mut())
    }

    pub(super) fn dismiss(graph: &mut Graph, hero: Handle<Node>) -> GameResult {
        Self::of_mut(graph)?.heroes.retain(|&node| node != hero);
        graph[hero].set_enabled(false);
        Ok(())
    }
}

/// The corners of the rectangle around all heroes.
fn spread(graph: &Graph) -> (Vec2, Vec2) {
    let places = heroes(graph).map(|(_, hero)| (hero.place(), hero.place()));
    let spread = places.reduce(|(low, high), (place, _)| (low.inf(&place), high.sup(&place)));
    spread.unwrap_or_default()
}

pub(super) fn look_at_all(graph: &Graph, run: &mut Run) {
    let (low, high) = spread(graph);
    run.set_focus((low + high) / 2.0);
}

/// Nobody is held back, so a party cannot be stuck apart: whoever would be left behind comes along.
pub(super) fn keep_in_view(graph: &mut Graph, run: &mut Run) -> GameResult {
    if heroes(graph).count() == 1 {
        look_at_all(graph, run);
        return Ok(());
    }
    for axis in 0..2 {
        let (low, high) = spread(graph);
        if high[axis] - low[axis] > MOST_APART[axis] {
            bring_stragglers(graph, run, axis)?;
        }
    }
    let (low, high) = spread(graph);
    let glided = run.focus() + ((low + high) / 2.0 - run.focus()).cap_magnitude(GLIDE);
    run.set_focus(
        glided
            .sup(&(high - MOST_APART / 2.0))
            .inf(&(low + MOST_APART / 2.0)),
    );
    Ok(())
}

/// Of the two who are furthest apart, the one who is moving away faster leads.
fn bring_stragglers(graph: &mut Graph, run: &mut Run, axis: usize) -> GameResult {
    let mut ends: Vec<_> = heroes(graph).collect();
    ends.sort_by(|a, b| a.1.place()[axis].total_cmp(&b.1.place()[axis]));
    let [low, .., high] = ends[..] else {
        return Ok(());
    };
    let urge =
        |hero: &DungeonHero, outwards: f32| (!hero.is_down(), hero.stride()[axis] * outwards);
    let (_, leader) = if urge(high.1, 1.0) > urge(low.1, -1.0) {
        high
    } else {
        low
    };
    let cell = leader.safe_cell();
    ends.retain(|(_, hero)| {
        (hero.place() - leader.place())[axis].abs() > MOST_APART[axis] - SLACK
            && cell_at(hero.place()) != cell
    });
    for node in ends.into_iter().map(|(node, _)| node).collect::<Vec<_>>() {
        put(graph, node, cell)?;
        Company::of_mut(graph)?.brought_along += 1;
        let hero = scripts::of_mut::<DungeonHero>(graph, node)?;
        hero.shield(run);
        run.cue(&hero.brought_effect, hero.place(), None);
    }
    Ok(())
}

//! What perks do to the level, and the note that is kept of it.

use super::{GauntletSettings, Hero, Pose};
use gauntlet_rules::{Aftermath, Effect, Ping, Runner, Turn};
use rules::perk::{Catalogue, Factor, PerkId};
use serde::{Deserialize, Serialize};
use sim::declared::all_with;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::place_of;
use sim::{Bounds, Run, hit_areas};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How a perk has fired so far in a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Firings {
    /// On how many ticks.
    pub count: u32,
    pub(super) latest_tick: u32,
    pub(super) latest_effects: Vec<Effect>,
}

pub(super) fn note(firings: &mut BTreeMap<PerkId, Firings>, pings: &[Ping], tick: u32) {
    for ping in pings {
        let firings = firings.entry(ping.perk.id.clone()).or_default();
        if firings.latest_tick != tick {
            firings.latest_effects.clear();
            (firings.count, firings.latest_tick) = (firings.count.saturating_add(1), tick);
        }
        if !firings.latest_effects.contains(&ping.effect) {
            firings.latest_effects.push(ping.effect);
        }
    }
}

/// A run with no perks reads no assets.
pub(super) fn catalogue(runner: &Runner, run: &Run) -> Arc<Catalogue> {
    match runner.perks() {
        [] => Arc::default(),
        _ => run.perks().catalogue(),
    }
}

pub(super) fn show_on_hero(
    hero: &mut Hero,
    run: &mut Run,
    runner: &Runner,
    aftermath: &Aftermath,
    place: Vec2,
) {
    hero.set_pose(match aftermath.turn {
        Some(Turn::Died) => Pose::Fallen,
        None | Some(Turn::Hurt) if runner.life().is_safe() => Pose::Blinking,
        _ => Pose::Plain,
    });
    hero.set_knacks((!runner.perks().is_empty()).then(|| runner.dash().knacks()));
    match aftermath.turn {
        Some(Turn::Hurt) => run.cue(&hero.hurt_effect, place, None),
        Some(Turn::Died) => run.cue(&hero.death_effect, place, None),
        Some(Turn::Cleared) => run.cue(&hero.goal_effect, place, None),
        None => {}
    }
}

/// `place` is the hero's.
pub(super) fn play_out(
    graph: &mut Graph,
    run: &mut Run,
    settings: Handle<Node>,
    aftermath: &Aftermath,
    place: Vec2,
) -> GameResult {
    if let Some(tiles) = aftermath.smash {
        sim::wake_within(graph, Bounds::around(place, f64::from(tiles) as f32));
    }
    let settings = scripts::of::<GauntletSettings>(graph, settings)?;
    if !aftermath.pings.is_empty() {
        run.cue(&settings.perk_effect, place, None);
    }
    if aftermath.blocked {
        run.cue(&settings.block_effect, place, None);
    }
    if let Some(tiles) = aftermath.smash {
        for hazard in smashed(graph, run, settings, tiles, place) {
            graph[hazard].set_enabled(false);
        }
    }
    Ok(())
}

fn smashed(
    graph: &Graph,
    run: &mut Run,
    settings: &GauntletSettings,
    tiles: Factor,
    place: Vec2,
) -> Vec<Handle<Node>> {
    let reach = f64::from(tiles) as f32;
    let hazards = all_with(graph, |it| {
        matches!(it.role()?, Role::Hazard(_)).then_some(())
    })
    .map(|(hazard, ())| hazard);
    hazards
        .filter(|&hazard| hit_areas(graph, hazard).any(|area| area.distance_to(place) <= reach))
        .inspect(|&hazard| run.cue(&settings.smash_effect, place_of(&graph[hazard]), None))
        .collect()
}

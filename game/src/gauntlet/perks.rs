//! What perks do to the level, and what the HUD shows of them.

use super::{GauntletLevel, GauntletSettings};
use crate::mode::Showing;
use crate::scripts::{self, Hazard, prelude::*};
use crate::sim::{Run, hit_areas};
use crate::space::place_of;
use crate::ui::Panel;
use rules::gauntlet::{Aftermath, Ping};
use rules::perk::{Effect, Factor, PerkId};
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a perk has fired so far in a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Firings {
    /// On how many ticks.
    pub count: u32,
    latest_tick: u32,
    latest_effects: Vec<Effect>,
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

/// `place` is the hero's.
pub(super) fn play_out(
    graph: &mut Graph,
    run: &mut Run,
    aftermath: &Aftermath,
    place: Vec2,
) -> GameResult {
    let settings = GauntletLevel::of(graph)?.settings(graph)?;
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
    let hazards = scripts::all::<Hazard>(graph).map(|(hazard, _)| hazard);
    hazards
        .filter(|&hazard| hit_areas(graph, hazard).any(|area| area.distance_to(place) <= reach))
        .inspect(|&hazard| run.cue(&settings.smash_effect, place_of(&graph[hazard]), None))
        .collect()
}

pub(super) fn show(panel: &mut Panel, showing: &Showing, level: &GauntletLevel) -> GameResult {
    let (runner, perks) = (level.runner(), showing.run.perks());
    panel.set_visible("Shields", runner.dash().shields() > 0);
    panel.set_text("ShieldCount", runner.dash().shields());
    panel.show_children("Perks", runner.perks().len());
    let ping_ticks = ticks_in(*level.settings(showing.graph)?.ping_seconds);
    for (number, perk) in (1..).zip(runner.perks()) {
        let part = |part| format!("Perk{number}{part}");
        panel.set_picture(&part("Icon"), perks.icon(&perk.id));
        panel.set_visible(&part("Count"), perk.me.count > 0);
        panel.set_text(&part("Count"), perk.me.count);

        let is_fresh =
            |it: &&Firings| showing.run.tick().saturating_sub(it.latest_tick) < ping_ticks;
        let firings = level.firings().get(&perk.id).filter(is_fresh);
        panel.set_visible(&part("Ping"), firings.is_some());
        let effects = firings.into_iter().flat_map(|it| &it.latest_effects);
        let words = effects.filter_map(|effect| match effect {
            Effect::Rule => Some(perks.catalogue().get(&perk.id)?.asset.name.clone()),
            Effect::Count(_) | Effect::Noted => None,
            _ => Some(effect.to_string()),
        });
        panel.set_text(&part("Says"), words.collect::<Vec<_>>().join(", "));
    }
    Ok(())
}

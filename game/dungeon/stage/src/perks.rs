//! Putting what happens in a run to the party's boons and the day's twist.

use crate::charter::DungeonCharter;
use crate::hero::Blow;
use crate::journey::Journey;
use dungeon_rules::boon::{self, Deed, Harm, Party, Source, Trigger};
use rules::perk::PerkId;
use serde::{Deserialize, Serialize};
use sim::Run;
use sim::scripts::prelude::*;
use std::collections::BTreeMap;

/// What perks have done lately.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Aftermath {
    /// They are done at the end of the tick.
    pub deeds: Vec<Deed>,
    /// The tick on which each last did anything, for the HUD.
    pub fired_on: BTreeMap<PerkId, u32>,
}

/// A party that holds none gets the answer that changes nothing.
pub fn fire(graph: &mut Graph, run: &Run, trigger: Trigger) -> Party {
    let Ok(journey) = Journey::of_mut(graph) else {
        return Party::default();
    };
    let Some(progress) = (journey.progress.as_mut()).filter(|it| !it.perks.is_empty()) else {
        return Party::default();
    };
    let mut party = boon::fire(&run.perks().catalogue(), &mut progress.perks, trigger);
    journey.aftermath.deeds.append(&mut party.deeds);
    if trigger != Trigger::Shape {
        let fired = party.fired.drain(..).map(|id| (id, run.tick()));
        journey.aftermath.fired_on.extend(fired);
    }
    party
}

/// Whether a perk spares a hero a blow that would land. If none does, they all hear of the wound.
/// `hero` is its hearts and its place.
pub(crate) fn spares(
    graph: &mut Graph,
    run: &mut Run,
    hero: (u32, Vec2),
    (blow, source): (Blow, Source),
) -> bool {
    let harm = Harm {
        source,
        is_knockdown: blow.damage >= hero.0,
    };
    let is_spared = fire(graph, run, Trigger::Threatened(harm)).is_spared();
    if !is_spared {
        fire(graph, run, Trigger::Hurt);
    } else if let Ok(charter) = DungeonCharter::of(graph) {
        run.cue(&charter.spared_effect, hero.1, None);
    }
    is_spared
}

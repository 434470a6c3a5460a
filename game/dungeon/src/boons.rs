//! Offering boons at a door, and giving the party what its perks do.

use crate::journey;
use dungeon_fight as fight;
use dungeon_rules::Contents;
use dungeon_rules::boon::{Deed, Offer, Trigger};
use dungeon_rules::plan::RoomKind;
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{DungeonCharter, DungeonHero, DungeonLevel, Journey, Progress, party, perks};
use rules::perk::PerkId;
use sim::scripts::prelude::*;
use sim::{Leap, Run, scripts};

/// A course or a puzzle that is played by itself has nowhere to hold it.
pub(super) fn give(graph: &mut Graph, run: &mut Run, perk: &PerkId) -> GameResult {
    if let Some(progress) = Progress::of_mut(graph)? {
        progress.perks.push(perk.clone().into());
        perks::fire(graph, run, Trigger::Taken);
    }
    apply(graph, run)
}

/// The offer that a party is owed as it leaves a room that it has won.
fn owed(graph: &Graph, run: &Run, doorway: usize) -> Option<Offer> {
    let (progress, charter) = (
        Progress::of(graph)?,
        Catalogue::of(graph).ok()?.days_charter()?,
    );
    let here = progress.here().filter(|it| it.kind != RoomKind::Boss)?.id;
    if !progress.won.contains(&here) || progress.rewarded.contains(&here) {
        return None;
    }
    let catalogue = run.perks().catalogue();
    let is_open =
        |id: &PerkId| catalogue.get(id).is_some() && progress.perks.iter().all(|it| it.id != *id);
    let cards = charter.cards(run.setup().seed, here, &is_open);
    Offer::new(cards, doorway, DungeonCharter::of(graph).ok()?.waits())
}

/// Stops a party at a doorway if it is owed a boon, and says whether it did.
pub(super) fn offer(graph: &mut Graph, run: &mut Run, doorway: usize) -> Result<bool, GameError> {
    let Some(offer) = owed(graph, run, doorway) else {
        return Ok(false);
    };
    if let Some(progress) = Progress::of_mut(graph)? {
        progress.offer = Some(offer);
    }
    // Nobody is left standing on something that moves or crumbles.
    let at = DungeonLevel::of(graph)?.room().plan().doorways[doorway];
    party::line_up(graph, run, at)?;
    run.note_leap(Leap::Restart);
    run.cue(&DungeonCharter::of(graph)?.offer_effect, run.focus(), None);
    Ok(true)
}

/// A tick of an offer, if there is one. Once it is decided, the party goes through its door.
pub(super) fn choose(graph: &mut Graph, run: &mut Run) -> GameResult {
    let seats = Vec::from_iter(party::heroes(graph).map(|(_, hero)| hero.seat()));
    let Some(Progress { trail, offer, .. }) = Progress::of_mut(graph)? else {
        return Ok(());
    };
    let chosen = offer.as_mut().and_then(|it| it.tick(run.input(), &seats));
    let Some((boon, offer)) = chosen.and_then(|boon| Some((boon, offer.take()?))) else {
        return Ok(());
    };
    trail.rewarded.insert(trail.room);
    give(graph, run, &boon)?;
    journey::leave(graph, run, offer.doorway)?;
    let charter = DungeonCharter::of(graph)?;
    for (_, hero) in party::heroes(graph) {
        run.cue(&charter.boon_effect, hero.place(), None);
    }
    Ok(())
}

/// Does what perks have asked for, and bends the rules as they stand now. It ends every tick.
pub(super) fn apply(graph: &mut Graph, run: &mut Run) -> GameResult {
    let is_choosing = Progress::of(graph).is_some_and(|it| it.offer.is_some());
    let mut knacks = perks::fire(graph, run, Trigger::Shape).knacks();
    if (DungeonLevel::of(graph)?.stay()).is_some_and(|it| it.contents == Contents::Course) {
        knacks.pace = 1.0;
    }
    for node in Vec::from_iter(party::heroes(graph).map(|(node, _)| node)) {
        let hero = scripts::of_mut::<DungeonHero>(graph, node)?;
        (*hero.knacks, *hero.is_choosing) = (knacks, is_choosing);
        fight::arm(graph, node, knacks);
    }
    for deed in std::mem::take(&mut Journey::of_mut(graph)?.aftermath.deeds) {
        match deed {
            Deed::Heal(hearts) => party::for_each(graph, |hero| _ = hero.heal(run, hearts))?,
            Deed::Grow(hearts) => party::for_each(graph, |hero| hero.health_mut().grow(hearts))?,
            Deed::Shrink(hearts) => party::for_each(graph, |it| it.health_mut().shrink(hearts))?,
            Deed::Quake(damage) => fight::quake(graph, run, damage)?,
        }
    }
    Ok(())
}

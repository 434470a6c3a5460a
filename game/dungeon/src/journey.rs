//! A whole dungeon: going from room to room by the day's plan.

use crate::boons;
use crate::entering::enter;
use dungeon_rules::boon::Trigger;
use dungeon_rules::plan::{Passage, RoomId, RoomKind};
use dungeon_rules::{Contents, Outing, Stay, Trail};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{
    Door, DoorState, DungeonHero, DungeonLevel, Journey, Progress, clock, party, perks,
};
use dungeon_trials::Find;
use rules::day::Day;
use sim::scripts::prelude::*;
use sim::space::place_of;
use sim::{Run, scripts};

pub(super) fn begin(graph: &mut Graph, run: &mut Run) -> GameResult {
    let (catalogue, seed) = (Catalogue::of(graph)?, run.setup().seed);
    let (plan, loadout) = (catalogue.plan(seed), DungeonLevel::of(graph)?.loadout());
    let first = |kind| {
        plan.rooms
            .iter()
            .find(|room| room.kind == kind)
            .map(|room| room.id)
    };
    let lone_room = match loadout.outing {
        Outing::Room(room) => Some(room),
        Outing::Fight => first(RoomKind::Fight),
        Outing::Boss => first(RoomKind::Boss),
        _ => None,
    };
    let mut trail = match (lone_room, &loadout.resume) {
        (Some(room), _) => Trail {
            room,
            unlocked: plan.doors.iter().filter_map(|door| door.lock).collect(),
            ..Trail::default()
        },
        (None, Some(bookmark)) => bookmark.trail.clone(),
        (None, None) => Trail::default(),
    };
    let charter = catalogue.days_charter();
    let twist = charter
        .zip(Day::of_seed(seed))
        .filter(|_| !trail.has_charter);
    let twist = twist.and_then(|(charter, day)| charter.twist_on(day).cloned());
    trail.has_charter = charter.is_some();
    let progress = Progress {
        plan,
        trail,
        ..Progress::default()
    };
    arrive(graph, run, progress)?;
    match twist {
        Some(twist) => boons::give(graph, run, &twist),
        None => boons::apply(graph, run),
    }
}

/// A hero has gone out through a doorway.
pub(super) fn leave(graph: &mut Graph, run: &mut Run, doorway: usize) -> GameResult {
    let Some(mut progress) = Progress::of(graph).cloned() else {
        return DungeonLevel::clear(graph, run);
    };
    let is_whole = DungeonLevel::of(graph)?.loadout().outing == Outing::Whole;
    if is_whole && boons::offer(graph, run, doorway)? {
        return Ok(());
    }
    progress.split(clock(graph, run));
    let Some(passage) = progress
        .passages()
        .get(doorway)
        .copied()
        .flatten()
        .filter(|_| is_whole)
    else {
        *Progress::of_mut(graph)? = Some(progress);
        return DungeonLevel::clear(graph, run);
    };
    (progress.came_from, progress.room) = (Some(progress.room), passage.to);
    let is_new = !progress.visited.contains(&passage.to);
    progress.challenge = None;
    arrive(graph, run, progress)?;
    if is_new {
        perks::fire(graph, run, Trigger::Entered);
    }
    party::for_each(graph, |hero| {
        if is_new || hero.is_down() {
            hero.get_up(run);
        }
    })
}

/// Builds the room that the trail ends in.
fn arrive(graph: &mut Graph, run: &mut Run, mut progress: Progress) -> GameResult {
    let (room, rooms): (RoomId, _) = (progress.room, progress.plan.rooms.len());
    progress.visited.insert(room);
    let order = progress.plan.order(room, party::size(graph));
    let (here, order) = progress.here().zip(order).ok_or_else(|| {
        GameError::str(format!(
            "this dungeon has no room {}; its rooms are 0 to {}",
            room.0,
            rooms - 1
        ))
    })?;
    let leads_back = |passage: &Option<Passage>| {
        passage.is_some_and(|passage| Some(passage.to) == progress.came_from)
    };
    let stay = Stay {
        contents: match (here.kind, here.puzzle) {
            (RoomKind::Jump, _) => Contents::Course,
            (_, Some(kind)) => Contents::Puzzle(kind),
            _ => Contents::Hall,
        },
        order,
        doorway: progress.passages().iter().position(leads_back).unwrap_or(0),
    };
    *Progress::of_mut(graph)? = Some(progress);
    enter(graph, run, stay)
}

pub(super) fn note_win(graph: &mut Graph) -> GameResult {
    if let Some(Progress { trail, .. }) = Progress::of_mut(graph)? {
        trail.won.insert(trail.room);
    }
    Ok(())
}

pub(super) fn note_wipe(graph: &mut Graph) -> GameResult {
    if let Some(progress) = Progress::of_mut(graph)? {
        progress.wipes = progress.wipes.saturating_add(1);
    }
    Ok(())
}

pub(super) fn judge(graph: &mut Graph) -> GameResult {
    let Some(mut progress) = Progress::of_mut(graph)?.take() else {
        return Ok(());
    };
    let earlier = DungeonLevel::of(graph)?.loadout().resume.as_ref();
    progress.downs =
        party::downs(graph).saturating_add(earlier.map_or(0, |bookmark| bookmark.trail.downs));
    // A player who leaves hands the key on.
    if progress
        .key_holder
        .is_some_and(|seat| party::in_seat(graph, seat).is_none())
    {
        progress.key_holder = party::heroes(graph).next().map(|(_, hero)| hero.seat());
    }
    let judged = sim::panics::defer(|| {
        pick_up(graph, &mut progress).and_then(|()| unlock(graph, &mut progress))
    });
    *Progress::of_mut(graph)? = Some(progress);
    judged.resume()
}

/// A key goes to the hero who took it, and a treasure is shared.
fn pick_up(graph: &mut Graph, progress: &mut Progress) -> GameResult {
    let Some(here) = progress
        .here()
        .filter(|here| here.kind == RoomKind::Side)
        .cloned()
    else {
        return Ok(());
    };
    let Some((find, _)) = scripts::all::<Find>(graph).find(|(_, find)| find.is_taken()) else {
        return Ok(());
    };
    if !progress.emptied.insert(here.id) {
        return Ok(());
    }
    if here.key.is_none() {
        let hearts = *Journey::of(graph)?.treasure_hearts;
        return party::for_each(graph, |hero| hero.health_mut().grow(hearts));
    }
    let distance = |hero: &DungeonHero| (hero.place() - place_of(&graph[find])).norm();
    let nearest = party::heroes(graph).min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
    progress.key_holder = nearest.map(|(_, hero)| hero.seat());
    Ok(())
}

/// A lock opens to any hero of a party that has its key, so nobody waits for the one who holds it.
fn unlock(graph: &mut Graph, progress: &mut Progress) -> GameResult {
    let room = DungeonLevel::of(graph)?.room();
    if progress.key_holder.is_none() || !room.is_solved() {
        return Ok(());
    }
    let (doors, reach) = (room.doors().to_vec(), *Journey::of(graph)?.key_reach);
    for (door, passage) in doors.into_iter().zip(progress.passages()) {
        let is_near = |hero: &DungeonHero| (place_of(&graph[door]) - hero.place()).norm() <= reach;
        if let Some(key) = progress.lock_on(passage).filter(|&key| progress.has(key))
            && party::standing(graph).any(|(_, hero)| is_near(hero))
        {
            progress.unlocked.insert(key);
            progress.key_holder = None;
            scripts::of_mut::<Door>(graph, door)?.set_state(DoorState::Open);
        }
    }
    Ok(())
}

pub(super) fn carry_on(graph: &mut Graph, old: &Graph) -> GameResult {
    *Progress::of_mut(graph)? = Progress::of(old).cloned();
    Ok(())
}

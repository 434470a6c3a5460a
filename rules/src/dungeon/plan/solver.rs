//! Walking a plan as a party would. It knows nothing of how plans are drawn.

use super::{KeyId, Plan, RoomId, RoomKind};
use std::collections::{BTreeSet, VecDeque};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the key to room {} cannot be had before its door", .0.0)]
    KeyBehindItsDoor(RoomId),
    #[error("room {} cannot be reached", .0.0)]
    Unreachable(RoomId),
    #[error("a party in room {} may have no way left to the boss", .0.0)]
    Stranded(RoomId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Party {
    room: RoomId,
    keys: BTreeSet<KeyId>,
}

/// Everywhere that a party can get to, nearest first, each with the rooms on the way there.
fn explore(plan: &Plan, party: Party) -> Vec<(Party, Vec<RoomId>)> {
    let mut open = VecDeque::from([(party.clone(), vec![party.room])]);
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    while let Some((party, way)) = open.pop_front() {
        if !seen.insert(party.clone()) {
            continue;
        }
        // A party may well walk past a key, so taking it is a move of its own.
        let mut richer = party.clone();
        richer
            .keys
            .extend(plan.room(party.room).and_then(|room| room.key));
        open.push_back((richer, way.clone()));
        for passage in plan.passages(party.room) {
            if passage.is_usable && passage.lock.is_none_or(|key| party.keys.contains(&key)) {
                let moved = Party {
                    room: passage.to,
                    ..party.clone()
                };
                open.push_back((moved, [&way[..], &[passage.to]].concat()));
            }
        }
        found.push((party, way));
    }
    found
}

/// The shortest way from the start to the boss, if every room can be reached and no choice of
/// doors can spoil the run.
pub fn solve(plan: &Plan) -> Result<Vec<RoomId>, Flaw> {
    let everywhere = explore(plan, Party::default());
    let is_reached = |room| everywhere.iter().any(|(party, _)| party.room == room);
    let is_barred =
        |door: &&super::Door| door.lock.is_some() && is_reached(door.from) && !is_reached(door.to);
    if let Some(door) = plan.doors.iter().find(is_barred) {
        return Err(Flaw::KeyBehindItsDoor(door.to));
    }
    if let Some(room) = plan.rooms.iter().find(|room| !is_reached(room.id)) {
        return Err(Flaw::Unreachable(room.id));
    }
    let to_boss = |from: &Party| {
        let is_boss = |party: &Party| {
            plan.room(party.room)
                .is_some_and(|room| room.kind == RoomKind::Boss)
        };
        let found = explore(plan, from.clone())
            .into_iter()
            .find(|(party, _)| is_boss(party));
        found.map(|(_, way)| way).ok_or(Flaw::Stranded(from.room))
    };
    everywhere
        .iter()
        .try_for_each(|(party, _)| to_boss(party).map(drop))?;
    to_boss(&Party::default())
}

//! Walking a plan as a party would. It knows nothing of how plans are drawn.

use super::rooms::{Door, KeyId, Plan, RoomId, RoomKind};
use pathfinding::prelude::{bfs, bfs_reach};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the key to room {} cannot be had before its door", .0.0)]
    KeyBehindItsDoor(RoomId),
    #[error("room {} cannot be reached", .0.0)]
    Unreachable(RoomId),
    #[error("a party in room {} may have no way left to the boss", .0.0)]
    Stranded(RoomId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Party {
    room: RoomId,
    keys: BTreeSet<KeyId>,
}

impl Party {
    fn moves(&self, plan: &Plan) -> Vec<Self> {
        // A party may well walk past a key, so taking it is a move of its own.
        let mut richer = self.clone();
        (richer.keys).extend(plan.room(self.room).and_then(|room| room.key));
        let open = plan.passages(self.room).into_iter().filter(|passage| {
            passage.is_usable && passage.lock.is_none_or(|key| self.keys.contains(&key))
        });
        let moved = open.map(|passage| Self {
            room: passage.to,
            ..self.clone()
        });
        std::iter::once(richer).chain(moved).collect()
    }
}

/// The shortest way from the start to the boss, if every room can be reached and no choice of
/// doors can spoil the run.
pub fn solve(plan: &Plan) -> Result<Vec<RoomId>, Flaw> {
    let everywhere: Vec<_> = bfs_reach(Party::default(), |party| party.moves(plan)).collect();
    let is_reached = |room| everywhere.iter().any(|party| party.room == room);
    let is_barred =
        |door: &&Door| door.lock.is_some() && is_reached(door.from) && !is_reached(door.to);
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
        bfs(from, |party| party.moves(plan), is_boss).ok_or(Flaw::Stranded(from.room))
    };
    everywhere
        .iter()
        .try_for_each(|party| to_boss(party).map(drop))?;
    let mut way: Vec<_> = to_boss(&Party::default())?
        .iter()
        .map(|it| it.room)
        .collect();
    way.dedup();
    Ok(way)
}

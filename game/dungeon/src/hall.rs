//! The rooms that are neither a course nor a puzzle.

use crate::challenge;
use dungeon_fight as fight;
use dungeon_rules::Order;
use dungeon_rules::challenge::Challenge;
use dungeon_rules::fight::Bout;
use dungeon_rules::layout::{Mark, Purpose, fountain_at};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{Door, DoorState, DungeonStyle, Journey, Progress, Room};
use dungeon_trials::Find;
use rand::seq::IndexedRandom;
use sim::scripts;
use sim::scripts::prelude::*;

pub fn furnish(graph: &mut Graph, order: &Order) -> Result<Room, GameError> {
    let (journey, style) = (
        Journey::of(graph)?.clone(),
        DungeonStyle::of(graph)?.clone(),
    );
    let progress = Progress::of(graph).cloned().unwrap_or_default();
    let (here, purpose) = (progress.here())
        .and_then(|here| Some((here, Purpose::of(here)?)))
        .ok_or_else(|| GameError::str("a hall needs a plan"))?;
    let pick = Catalogue::of(graph)?.pick(purpose, order)?;
    let layout = &pick.drawing.layout;
    let plan = (layout.floorplan(order)).ok_or_else(|| pick.blame("it lacks a socket"))?;
    let mut room = Room::assemble(graph, plan, &pick)?;

    let (finds, mut challenge) = (layout.marked(Mark::Find), None);
    match (purpose, finds.choose(&mut order.seed.stream("find"))) {
        (Purpose::Side, Some(&cell)) => {
            let prefab = here.key.map_or(&journey.treasure, |_| &journey.key);
            let find = room.put(graph, prefab, cell)?;
            if progress.emptied.contains(&here.id) {
                scripts::of_mut::<Find>(graph, find)?.mark_taken();
            } else if here.key.is_some() && !progress.won.contains(&here.id) {
                challenge = challenge::begin(graph, &mut room, order, (find, cell))?;
            }
        }
        (Purpose::Rest, Some(&cell)) => {
            room.put(graph, &style.fountain, cell)?;
            (fountain_at(cell).into_iter()).for_each(|cell| room.mark_blocked(cell));
        }
        _ => {}
    }

    let bout = match purpose {
        _ if progress.won.contains(&here.id) => None,
        _ if challenge == Some(Challenge::Guards) => Some(Bout::Waves),
        Purpose::Fight => Some(Bout::Waves),
        Purpose::Boss => Some(Bout::Boss),
        _ => None,
    };
    for (&door, passage) in room.doors().iter().zip(progress.passages()) {
        let state = match passage {
            _ if progress.lock_on(passage).is_some() => DoorState::Locked,
            Some(passage) if passage.is_usable && bout.is_none() => DoorState::Open,
            _ => DoorState::Shut,
        };
        scripts::of_mut::<Door>(graph, door)?.set_state(state);
    }
    match bout {
        Some(bout) => {
            if progress
                .passages()
                .first()
                .is_some_and(|way| way.is_some_and(|way| way.is_usable))
            {
                room.let_entrance_open();
            }
            fight::stage(graph, &mut room, &style.fight_kit, bout, order)?;
        }
        None if challenge.is_some() => {}
        None => room.open_exits(graph)?,
    }
    Ok(room)
}

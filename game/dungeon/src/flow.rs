//! From the start of a run to its end: leaving a room, being wiped out, and live tuning.

use crate::entering::enter;
use crate::{boons, journey};
use dungeon_rules::boon::Trigger;
use dungeon_rules::{Contents, Loadout, Order, Outing, Stay};
use dungeon_stage::{
    DungeonHero, DungeonLevel, Progress, catalogue, cell_at, middle_of, party, perks,
};
use rules::grid::Cell;
use sim::scripts::prelude::*;
use sim::{Carry, Leap, Run};

pub(super) fn start(graph: &mut Graph, run: &mut Run) -> GameResult {
    let loadout = Loadout::of(run.setup());
    if (loadout.resume.as_ref()).is_some_and(|bookmark| !bookmark.aid.is_unaided()) {
        run.mark_assisted();
    }
    DungeonLevel::of_mut(graph)?.begin(loadout);
    catalogue::choose_style(graph, run)?;
    party::muster(graph)?;
    DungeonHero::legs_in(graph)?;
    begin(graph, run)
}

pub(super) fn move_start(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
    let room = DungeonLevel::of(graph)?.room();
    let distance = |cell: &Cell| (middle_of(*cell) - place).norm();
    let cells = room.plan().tiles.iter().map(|(cell, _)| cell);
    let nearest = cells
        .filter(|&cell| room.is_safe(cell))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map_or(Ok(()), |cell| party::put_all(graph, run, cell))
}

/// New numbers may give another room, so it is built afresh, with the party back at its doorway.
pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    let old = DungeonLevel::of(carry.old)?;
    party::carry_on(graph, carry)?;
    if let Some(stay) = old.stay().cloned() {
        enter(graph, run, stay)?;
    }
    if old.room().is_solved() {
        DungeonLevel::open_exits(graph)?;
    }
    DungeonLevel::of_mut(graph)?.carry_on(old);
    boons::apply(graph, run)
}

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = DungeonLevel::of(graph)?;
    if run.events().contains(&GameEvent::RoomSolved) && !level.room().is_solved() {
        run.cue(&level.solved_effect, run.focus(), None);
        DungeonLevel::open_exits(graph)?;
        DungeonLevel::of_mut(graph)?.count_room_as_solved();
        journey::note_win(graph)?;
        perks::fire(graph, run, Trigger::Won);
        party::for_each(graph, |hero| {
            if hero.is_down() {
                hero.get_up(run);
            }
        })?;
    }
    let visitors: Vec<_> = party::heroes(graph).map(|(node, _)| node).collect();
    for event in run.events().to_vec() {
        if let GameEvent::CarriedOut { hero, to } = event
            && let Some(&hero) = visitors.get(hero)
        {
            party::put(graph, hero, to)?;
            run.note_leap(Leap::Restart);
        }
    }
    party::judge(graph, run)?;
    if party::heroes(graph).all(|(_, hero)| hero.is_down()) {
        return lie_defeated(graph, run);
    }
    DungeonLevel::of_mut(graph)?.end_wipe();

    if Progress::of(graph).is_some_and(|it| it.offer.is_some()) {
        return boons::choose(graph, run);
    }
    // Whoever goes through a door takes the others along.
    let doorways = &DungeonLevel::of(graph)?.room().plan().doorways;
    let doorway = party::standing(graph).find_map(|(_, hero)| {
        let here = cell_at(hero.place());
        doorways.iter().position(|doorway| doorway.cell == here)
    });
    doorway.map_or(Ok(()), |doorway| journey::leave(graph, run, doorway))
}

/// After a moment the room begins again, with everyone on full hearts. The clock runs on.
fn lie_defeated(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = DungeonLevel::of_mut(graph)?;
    let Some(until) = level.wiped_until() else {
        level.begin_wipe(run);
        return journey::note_wipe(graph);
    };
    if run.tick() >= until
        && let Some(stay) = level.stay().cloned()
    {
        let fell_at = run.focus();
        party::for_each(graph, |hero| hero.health_mut().grow(0))?;
        enter(graph, run, stay)?;
        run.note_leap(Leap::Death(fell_at));
    }
    Ok(())
}

fn begin(graph: &mut Graph, run: &mut Run) -> GameResult {
    let loadout = DungeonLevel::of(graph)?.loadout();
    let contents = match loadout.outing {
        Outing::Whole | Outing::Room(_) | Outing::Fight | Outing::Boss => {
            return journey::begin(graph, run);
        }
        Outing::Course => Contents::Course,
        Outing::Puzzle(kind) => Contents::Puzzle(kind),
    };
    let order = Order::by_itself(run.setup().seed, loadout.party);
    enter(
        graph,
        run,
        Stay {
            contents,
            order,
            doorway: 0,
        },
    )
}

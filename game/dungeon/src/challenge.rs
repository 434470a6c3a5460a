//! The challenge of a key room, in the scene.

use dungeon_rules::Order;
use dungeon_rules::challenge::{Challenge, ChallengeKind, Chase, Seeker, Shuffle, Turn};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{
    DungeonCharter, DungeonHero, DungeonLevel, Journey, Progress, Room, height, party,
};
use dungeon_trials::{Find, Guise};
use rules::grid::Cell;
use rules::input::Button;
use sim::scripts::prelude::*;
use sim::space::{mirror, move_to, place_of};
use sim::{Run, scripts};

/// Sets the day's challenge going, if it has one, around a key that lies on `home`.
pub(super) fn begin(
    graph: &mut Graph,
    room: &mut Room,
    order: &Order,
    (key, home): (Handle<Node>, Cell),
) -> Result<Option<Challenge>, GameError> {
    let charter = Catalogue::of(graph)?.days_charter();
    let Some(kind) = charter.and_then(|it| it.challenge(order.seed)) else {
        return Ok(None);
    };
    let (charter, mut obstacles) = (DungeonCharter::of(graph)?, room.obstacles());
    (room.plan().doorways.iter()).for_each(|doorway| obstacles.set(doorway.cell, true));
    let shuffle = Shuffle::new(order.seed, &obstacles, home, charter.shuffle_terms());
    let (challenge, guise) = match (kind, shuffle) {
        (ChallengeKind::Guards, _) => (Challenge::Guards, Guise::Guarded),
        (ChallengeKind::Shuffle, Some(shuffle)) => {
            let prefab = Journey::of(graph)?.treasure.clone_inner();
            for (place, is_open) in shuffle.chests() {
                let chest = room.put(graph, &prefab, Cell::containing(place))?;
                *scripts::of_mut::<Find>(graph, chest)?.guise = Guise::Cover { is_open };
            }
            (Challenge::Shuffle(shuffle), Guise::Prize)
        }
        // A room that has no row for chests still has a chase.
        (ChallengeKind::Chase | ChallengeKind::Shuffle, _) => {
            let difficulty = DungeonLevel::of(graph)?.loadout().difficulty;
            let terms = charter.chase_terms(*DungeonHero::of(graph)?.run_speed, difficulty);
            let chase = Chase::new(order.seed, &obstacles, home, terms);
            (Challenge::Chase(chase), Guise::Prize)
        }
    };
    *scripts::of_mut::<Find>(graph, key)?.guise = guise;
    if let Some(progress) = Progress::of_mut(graph)? {
        progress.challenge = Some(challenge.clone());
    }
    Ok(Some(challenge))
}

fn set_place(graph: &mut Graph, node: Handle<Node>, place: [f32; 2]) {
    let place = mirror(place.into());
    move_to(graph, node, place);
    height::sort_in_depth(graph, node, place);
}

/// A tick of the room's challenge, if it has one.
pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let Some(mut challenge) = Progress::of(graph).and_then(|it| it.challenge.clone()) else {
        return Ok(());
    };
    let seekers = Vec::from_iter(party::standing(graph).map(|(_, hero)| Seeker {
        place: mirror(hero.place()).into(),
        is_striking: hero.input(run).holds(Button::Strike),
    }));
    let (mut key, mut chests) = (None, Vec::new());
    for (node, find) in scripts::all::<Find>(graph) {
        match *find.guise {
            Guise::Cover { .. } => chests.push(node),
            Guise::Prize | Guise::Guarded => key = Some(node),
            Guise::Plain => {}
        }
    }
    let key = key.ok_or_else(|| GameError::str("the challenge has lost its key"))?;
    let (turn, key_at) = match &mut challenge {
        Challenge::Chase(chase) => (chase.tick(&seekers), Some(chase.key_at())),
        Challenge::Shuffle(shuffle) => {
            let turn = shuffle.tick(&seekers);
            for (&chest, (place, is_open)) in chests.iter().zip(shuffle.chests()) {
                set_place(graph, chest, place);
                *scripts::of_mut::<Find>(graph, chest)?.guise = Guise::Cover { is_open };
            }
            scripts::set_visible(graph, key, shuffle.key_at().is_some());
            (turn, shuffle.key_at())
        }
        Challenge::Guards => {
            let is_won = DungeonLevel::of(graph)?.room().is_solved();
            (is_won.then_some(Turn::Won), None)
        }
    };
    let place = key_at.map_or(place_of(&graph[key]), |it| mirror(it.into()));
    key_at.inspect(|&at| set_place(graph, key, at));
    match turn {
        Some(Turn::Gained) => run.cue(&DungeonCharter::of(graph)?.gain_effect, place, None),
        Some(Turn::Lost) => run.cue(&DungeonCharter::of(graph)?.loss_effect, place, None),
        Some(Turn::Won) => {
            chests.into_iter().for_each(|it| graph.remove_node(it));
            let find = scripts::of_mut::<Find>(graph, key)?;
            if std::mem::take(&mut *find.guise) == Guise::Prize {
                find.take(run, place);
                run.report(GameEvent::RoomSolved);
            }
        }
        None => {}
    }
    if let Some(progress) = Progress::of_mut(graph)? {
        progress.challenge = (turn != Some(Turn::Won)).then_some(challenge);
    }
    Ok(())
}

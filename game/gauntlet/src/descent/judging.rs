//! The rules of a run, from its start to the tick that ends it.

use super::corridor::Corridor;
use super::level::{DescentLevel, State};
use super::shrine::{Gift, Shrine};
use super::stock::Deck;
use crate::{GauntletSettings, Hero, aftermath};
use gauntlet_rules::{Happenings, Runner, Turn};
use rules::course::Distance;
use rules::perk::PerkId;
use rules::tick::ticks_in;
use sim::scripts::{self, prelude::*};
use sim::space::{mirror, move_to, place_of};
use sim::{Carry, Run, hit_areas, wake_physics};

pub(super) fn start(graph: &mut Graph, run: &mut Run) -> Result<(), String> {
    let (hero, script) = scripts::the_one::<Hero>(graph, "gauntlet/hero")?;
    let (settings, _) = scripts::the_one::<GauntletSettings>(graph, "gauntlet/settings")?;
    if hit_areas(graph, hero).next().is_none() {
        return Err("the hero has no hit area; give it a ball collider".into());
    }
    let place = place_of(&graph[hero]);
    if !(0.0..=60.0).contains(&mirror(place).x) {
        return Err("the hero is not in the entrance, which begins at 0, 0; move it there".into());
    }
    let state = State {
        runner: Runner::new(*script.hearts, Vec::new()),
        corridor: Corridor::new(&Deck::of(graph, run.setup().seed))?,
        start: mirror(place).x,
        hero,
        settings,
        ..State::default()
    };
    run.set_focus(place);
    let ready = || -> GameResult {
        *DescentLevel::state_mut(graph)? = state;
        tend(graph, run)?;
        let state = DescentLevel::state_mut(graph)?;
        state.floor = state.corridor.piece_at(place).map_or(1, |it| it.floor);
        Ok(())
    };
    ready().map_err(|error| error.kind.to_string())
}

/// Gives whether the corridor has changed.
fn tend(graph: &mut Graph, run: &mut Run) -> Result<bool, GameError> {
    let mut corridor = std::mem::take(&mut DescentLevel::state_mut(graph)?.corridor);
    let has_changed = corridor.tend(graph, run);
    DescentLevel::state_mut(graph)?.corridor = corridor;
    if matches!(has_changed, Ok(true)) {
        graph.update_hierarchical_data();
        Hero::forget_removed_hazards(graph, DescentLevel::of(graph)?.hero())?;
    }
    has_changed
}

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let place = run.focus();
    live(graph, run, place)?;
    if DescentLevel::of(graph)?.life().outcome().is_none() {
        take_gift(graph, run, place)?;
    }
    go_deeper(graph, run, place)?;
    if tend(graph, run)? {
        wake_physics(graph);
    }
    Ok(())
}

fn live(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
    let level = DescentLevel::of(graph)?;
    let (hero, settings) = (level.hero(), level.state.settings);
    let script = scripts::of::<Hero>(graph, hero)?;
    let happenings = Happenings {
        events: run.events(),
        near_misses: script.near_misses(),
        distance: Distance::default(),
        safe_ticks: ticks_in(*script.safe_seconds),
    };
    // On a copy, because a tuned run goes on after a perk has panicked in the middle of it.
    let mut runner = level.runner().clone();
    let aftermath = runner.live_tick(&aftermath::catalogue(&runner, run), happenings);
    aftermath::show_on_hero(
        scripts::of_mut(graph, hero)?,
        run,
        &runner,
        &aftermath,
        place,
    );

    let state = DescentLevel::state_mut(graph)?;
    state.runner = runner;
    let is_hit = matches!(aftermath.turn, Some(Turn::Hurt | Turn::Died)) || aftermath.blocked;
    state.hits += u32::from(is_hit);
    aftermath::note(&mut state.firings, &aftermath.pings, run.tick());
    aftermath::play_out(graph, run, settings, &aftermath, place)
}

fn go_deeper(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
    let state = DescentLevel::state_mut(graph)?;
    let depth = mirror(place).x - state.start + state.corridor.lapped();
    state.depth = state.depth.max(depth as u32);
    let floor = state.corridor.piece_at(place).map_or(0, |it| it.floor);
    if floor > state.floor {
        state.floor = floor;
        state.floors_left.push(run.tick());
        run.cue(&DescentLevel::of(graph)?.floor_effect, place, None);
    }
    Ok(())
}

fn take_gift(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
    let level = DescentLevel::of(graph)?;
    let Some(piece) = level.corridor().piece_at(place) else {
        return Ok(());
    };
    let reached = piece.offers.iter().find(|it| {
        (graph.try_get_node(it.shrine))
            .is_ok_and(|it| (place_of(it) - place).norm() <= *level.shrine_reach)
            && (it.gift != Gift::Heart || level.can_buy_a_heart())
    });
    let Some(taken) = reached.cloned() else {
        return Ok(());
    };
    let (number, price) = (piece.number, level.price_of_a_heart());
    run.cue(&level.gift_effect, place_of(&graph[taken.shrine]), None);
    match &taken.gift {
        Gift::Perk(perk) => grant(graph, run, perk)?,
        Gift::Heart => {
            let state = DescentLevel::state_mut(graph)?;
            state.runner.buy_heart(price);
            state.hearts_bought += 1;
        }
    }
    let (mut laid, mut closed) = (
        DescentLevel::state_mut(graph)?.corridor.laid.iter_mut(),
        Vec::new(),
    );
    if let Some(piece) = laid.find(|it| it.number == number) {
        closed.extend(piece.offers.extract_if(.., |it| {
            it.shrine == taken.shrine || ![&it.gift, &taken.gift].contains(&&Gift::Heart)
        }));
    }
    (closed.iter()).for_each(|it| Shrine::put_out(graph, it.shrine));
    Ok(())
}

pub(super) fn grant(graph: &mut Graph, run: &Run, perk: &PerkId) -> GameResult {
    let slots = *DescentLevel::of(graph)?.perk_slots as usize;
    let runner = &mut DescentLevel::state_mut(graph)?.runner;
    runner.lend(&run.perks().catalogue(), perk.clone().into(), slots);
    Ok(())
}

/// The hero goes on from the doorway of the piece that it was in, since that may have changed.
pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    let old = &*DescentLevel::of(carry.old)?.state;
    let new = std::mem::take(DescentLevel::state_mut(graph)?);
    let mut corridor = new.corridor;
    let doorway = corridor.resume(graph, &old.corridor, run.focus());
    *DescentLevel::state_mut(graph)? = State {
        hero: new.hero,
        settings: new.settings,
        corridor,
        ..old.clone()
    };
    carry.node(graph, old.hero, new.hero)?;
    scripts::of_mut::<Hero>(graph, new.hero)?.find_hazards_again(carry);
    run.set_focus(doorway.unwrap_or(run.focus()));
    move_to(graph, new.hero, run.focus());
    tend(graph, run).map(drop)
}

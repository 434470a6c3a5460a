//! Dying, coming back, and what else follows from a tick's events.

use crate::graveyard::Graveyard;
use crate::hero::SquareHero;
use crate::keepsake;
use crate::keys;
use crate::lanterns;
use crate::level::ReLevel;
use crate::level::state_mut;
use crate::support::body_mut;
use re_rules::Moment;
use rules::input::Button;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{TILE_PIXELS, place_of};
use sim::{Leap, Run, Terrain, hit_areas};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Death {
    GaveUp,
    Zapped,
    Shredded,
}

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let gives_up = run.input().holds(Button::GiveUp);
    let state = state_mut(graph)?;
    let (hero, graveyard) = (state.hero, state.graveyard);
    let mut death = (!std::mem::replace(&mut state.give_up_held, gives_up) && gives_up)
        .then_some(Death::GaveUp);
    let restarts = run.input().holds(Button::Restart);
    if !std::mem::replace(&mut state.restart_held, restarts) && restarts {
        state.effort.restarts = state.effort.restarts.saturating_add(1);
    }
    keepsake::note_taken(graph, run)?;
    for event in run.events().to_vec() {
        match event {
            GameEvent::CoinTaken { value } => state_mut(graph)?.coins += u64::from(value),
            GameEvent::Hit { damage } => death = death.max((damage > 0).then_some(Death::Zapped)),
            GameEvent::Destroyed => death = Some(Death::Shredded),
            GameEvent::GoalReached => {
                let state = state_mut(graph)?;
                state.finish_section();
                state.is_cleared = true;
            }
            GameEvent::RoomSolved | GameEvent::CarriedOut { .. } => {}
            GameEvent::CheckpointReached { tile } => {
                let node = lanterns::on_tile(graph, tile);
                let lantern = node.map_or(tile.into(), |node| lanterns::of_node(&graph[node]));
                let keys = keys::taken(graph);
                let state = state_mut(graph)?;
                state.journey.keys = keys;
                state.reached.push(node.unwrap_or_default());
                state.journey.checkpoints.push(lantern);
                state.is_displaced = false;
                state.chances.forget_losses();
                state.finish_section();
                match state.journey.is_alone {
                    true => state.is_cleared = true,
                    false => state.begin_section(run),
                }
                Graveyard::clear_where(graph, run, graveyard, |_| true)?;
            }
        }
    }

    let (place, script) = (
        place_of(graph.try_get_node(hero)?),
        scripts::of::<SquareHero>(graph, hero)?,
    );
    run.set_focus(place);
    if ReLevel::of(graph)?.is_cleared() {
        run.cue(&script.goal_effect, place, None);
        return Ok(());
    }
    let moment = Moment {
        place: place.into(),
        is_on_ground: script.ticks_off_ground() == Some(0),
    };
    if let Some(death) = death {
        let effect = match death {
            Death::GaveUp => &script.give_up_effect,
            Death::Zapped => &script.zap_effect,
            Death::Shredded => &script.shred_effect,
        };
        run.cue(effect, place, None);
    }
    if run.is_handled(hero) {
        state_mut(graph)?.chances.note_shove();
    }
    state_mut(graph)?.chances.watch(moment);
    if let Some(death) = death {
        die(graph, run, death)?;
    }
    if restarts {
        Graveyard::clear_where(graph, run, graveyard, |_| true)?;
    }
    if death.is_some() || restarts {
        run.note_leap(death.map_or(Leap::Restart, |_| Leap::Death(place)));
        respawn(graph, run)?;
        run.cue(
            &scripts::of::<SquareHero>(graph, hero)?.return_effect,
            run.focus(),
            None,
        );
    }
    Ok(())
}

fn die(graph: &mut Graph, run: &mut Run, death: Death) -> GameResult {
    let state = state_mut(graph)?;
    let (hero, graveyard) = (state.hero, state.graveyard);
    state.journey.deaths = state.journey.deaths.saturating_add(1);
    if death == Death::GaveUp {
        state.chances.forget_losses();
    }
    match state.chances.die() {
        Some(deaths) => {
            Graveyard::clear_where(graph, run, graveyard, |_| true)?;
            lanterns::fall_back(graph, run, deaths)
        }
        None if death == Death::Shredded => Ok(()),
        None => Graveyard::bury(graph, run, graveyard, hero),
    }
}

/// Puts the hero, upright and still, at the section's start or on top of the corpses there.
pub(super) fn respawn(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = ReLevel::of(graph)?;
    let (hero, graveyard, start) = (level.hero(), level.graveyard(), level.section_start(graph));
    let body = body_mut(graph, hero)?;
    body.local_transform_mut().set_rotation(Default::default());
    body.set_lin_vel(Vec2::zeros());
    body.set_ang_vel(0.0);
    graph.set_global_position(hero, start.push(graph[hero].global_position().z));

    let place = match room_above(graph, hero, graveyard) {
        Some(place) => place,
        None => {
            let clearing = *scripts::of::<Graveyard>(graph, graveyard)?.clearing;
            Graveyard::clear_where(graph, run, graveyard, |corpse| {
                (place_of(corpse) - start).norm() <= clearing
            })?;
            start
        }
    };
    graph.set_global_position(hero, place.push(graph[hero].global_position().z));
    scripts::of_mut::<SquareHero>(graph, hero)?.begin_life();
    state_mut(graph)?.chances.begin_life(place.into());
    run.set_focus(place);
    Ok(())
}

/// The lowest place at or above the hero that no corpse takes up, unless a ceiling comes first.
fn room_above(graph: &Graph, hero: Handle<Node>, graveyard: Handle<Node>) -> Option<Vec2> {
    let area = hit_areas(graph, hero).next()?;
    let corpses: Vec<_> = Graveyard::areas(graph, graveyard)
        .map(|(_, corpse)| corpse)
        .collect();
    let is_free = |place: &Vec2| {
        corpses
            .iter()
            .all(|corpse| !area.would_touch(*place, corpse))
    };
    if is_free(&area.centre) {
        return Some(area.centre);
    }
    let walls = graph
        .find_by_name_from_root(Terrain::BODY)
        .map(|(body, _)| hit_areas(graph, body).collect::<Vec<_>>())?;
    let places =
        (1..u16::MAX).map(|pixels| area.centre + Vec2::y() * f32::from(pixels) / TILE_PIXELS);
    places
        .take_while(|&place| walls.iter().all(|wall| !area.would_touch(place, wall)))
        .find(is_free)
}

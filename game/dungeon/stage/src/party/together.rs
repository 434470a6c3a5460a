//! Keeping a party together, on its feet and on one screen.

use super::members::{heroes, put, size, standing};
use crate::hero::DungeonHero;
use crate::level::{Company, DungeonLevel};
use crate::room::cell_at;
use dungeon_rules::Doorway;
use rules::grid::Cell;
use rules::input::Button;
use rules::party::PartySize;
use rules::tick::TICKS_PER_SECOND;
use sim::scripts::prelude::*;
use sim::{Run, scripts};

/// How far apart heroes can be, in tiles, with all of them on the screen and clear of the HUD.
const MOST_APART: Vec2 = Vec2::new(28.5, 12.75);

/// The corners of the rectangle around all heroes.
fn spread(graph: &Graph) -> (Vec2, Vec2) {
    let places = heroes(graph).map(|(_, hero)| (hero.place(), hero.place()));
    let spread = places.reduce(|(low, high), (place, _)| (low.inf(&place), high.sup(&place)));
    spread.unwrap_or_default()
}

fn look_at_all(graph: &Graph, run: &mut Run) {
    let (low, high) = spread(graph);
    run.set_focus((low + high) / 2.0);
}

/// Nobody is held back, so a party cannot be stuck apart: whoever would be left behind comes along.
fn keep_in_view(graph: &mut Graph, run: &mut Run) -> GameResult {
    if heroes(graph).count() == 1 {
        look_at_all(graph, run);
        return Ok(());
    }
    for axis in 0..2 {
        let (low, high) = spread(graph);
        if high[axis] - low[axis] > MOST_APART[axis] {
            bring_stragglers(graph, run, axis)?;
        }
    }
    let (low, high) = spread(graph);
    let glide = DungeonLevel::of(graph)?.camera_speed.max(1.0) / TICKS_PER_SECOND as f32;
    let glided = run.focus() + ((low + high) / 2.0 - run.focus()).cap_magnitude(glide);
    run.set_focus(
        glided
            .sup(&(high - MOST_APART / 2.0))
            .inf(&(low + MOST_APART / 2.0)),
    );
    Ok(())
}

/// Of the two who are furthest apart, the one who is moving away faster leads.
fn bring_stragglers(graph: &mut Graph, run: &mut Run, axis: usize) -> GameResult {
    let mut ends: Vec<_> = heroes(graph).collect();
    ends.sort_by(|a, b| a.1.place()[axis].total_cmp(&b.1.place()[axis]));
    let [low, .., high] = ends[..] else {
        return Ok(());
    };
    let urge =
        |hero: &DungeonHero, outwards: f32| (!hero.is_down(), hero.stride()[axis] * outwards);
    let (_, leader) = if urge(high.1, 1.0) > urge(low.1, -1.0) {
        high
    } else {
        low
    };
    let (cell, slack) = (
        leader.safe_cell(),
        *DungeonLevel::of(graph)?.straggler_slack,
    );
    ends.retain(|(_, hero)| {
        (hero.place() - leader.place())[axis].abs() > MOST_APART[axis] - slack
            && cell_at(hero.place()) != cell
    });
    for node in ends.into_iter().map(|(node, _)| node).collect::<Vec<_>>() {
        put(graph, node, cell)?;
        Company::of_mut(graph)?.brought_along += 1;
        let hero = scripts::of_mut::<DungeonHero>(graph, node)?;
        hero.shield(run);
        run.cue(&hero.brought_effect, hero.place(), None);
    }
    Ok(())
}

/// Stands them side by side, just inside a doorway.
pub fn line_up(graph: &mut Graph, run: &mut Run, doorway: Doorway) -> GameResult {
    let (room, inside) = (DungeonLevel::of(graph)?.room(), doorway.inside());
    let (dx, dy) = doorway.side.opposite().step();
    let cells = [(0, 0), (dy, dx), (-dy, -dx), (dx, dy)].map(|(dx, dy)| {
        let cell = inside.step(dx, dy);
        let is_level = room.plan().floor_at(cell) == room.plan().floor_at(inside);
        if is_level && room.is_safe(cell) {
            cell
        } else {
            inside
        }
    });
    for (hero, cell) in Company::of(graph)?.heroes.clone().into_iter().zip(cells) {
        scripts::of_mut::<DungeonHero>(graph, hero)?.face(doorway.side.opposite());
        put(graph, hero, cell)?;
    }
    look_at_all(graph, run);
    Ok(())
}

pub fn put_all(graph: &mut Graph, run: &mut Run, cell: Cell) -> GameResult {
    for hero in Company::of(graph)?.heroes.clone() {
        put(graph, hero, cell)?;
    }
    look_at_all(graph, run);
    Ok(())
}

/// Lets players leave, helps the fallen up, and keeps everyone in view.
pub fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    for node in Company::of(graph)?.heroes.clone() {
        let hero = scripts::of::<DungeonHero>(graph, node)?;
        if run.input().of(hero.seat()).holds(Button::Leave) && size(graph) != PartySize::ALONE {
            run.cue(&hero.brought_effect, hero.place(), None);
            Company::dismiss(graph, node)?;
        } else if hero.is_down() {
            let is_beside =
                |friend: &DungeonHero| (friend.place() - hero.place()).norm() <= *hero.revive_reach;
            let is_helped = standing(graph).any(|(_, friend)| is_beside(friend));
            scripts::of_mut::<DungeonHero>(graph, node)?.lie(run, is_helped);
        }
    }
    keep_in_view(graph, run)
}

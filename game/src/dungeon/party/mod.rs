//! The heroes of a run, together: who is in, where they stand, and helping each other up.

mod together;

pub use super::hero::Blow;
pub use together::Company;

use super::{DungeonHero, DungeonLevel, middle_of};
use crate::scripts::{self, instantiate_under, prelude::*};
use crate::sim::{Carry, Run};
use crate::space::move_to;
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use rules::dungeon::{Doorway, Health, PartySize};
use rules::grid::Cell;
use rules::input::{Button, Seat};

/// Those who have not left, in the order of their seats. A hero's own tick does not see itself.
pub fn heroes(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &DungeonHero)> {
    let nodes = Company::of(graph).map_or(&[][..], |company| &company.heroes);
    nodes
        .iter()
        .filter_map(|&node| Some((node, graph.try_get_node(node).ok()?.try_get_script()?)))
}

/// Those who are neither down nor dropping into a pit.
pub fn standing(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &DungeonHero)> {
    heroes(graph).filter(|(_, hero)| hero.is_able())
}

pub fn in_seat(graph: &Graph, seat: Seat) -> Option<(Handle<Node>, &DungeonHero)> {
    heroes(graph).find(|(_, hero)| hero.seat() == seat)
}

/// How many have not left.
pub fn size(graph: &Graph) -> PartySize {
    let heroes = Company::of(graph).map_or(1, |company| company.heroes.len());
    PartySize::try_from(heroes as u8).unwrap_or_default()
}

/// How often a hero has gone down since the run began or was resumed, those who left included.
pub fn downs(graph: &Graph) -> u32 {
    let nodes = Company::of(graph).map_or(&[][..], |company| &company.set_out);
    let heroes = nodes
        .iter()
        .filter_map(|&node| scripts::of::<DungeonHero>(graph, node).ok());
    heroes.map(DungeonHero::downs).sum()
}

/// Says whether the blow landed.
pub fn hurt(graph: &mut Graph, run: &mut Run, hero: Handle<Node>, blow: Blow) -> bool {
    scripts::of_mut::<DungeonHero>(graph, hero).is_ok_and(|hero| hero.hurt(run, blow))
}

/// Says whether the hero gained a heart.
pub fn heal(graph: &mut Graph, run: &mut Run, hero: Handle<Node>, hearts: u32) -> bool {
    scripts::of_mut::<DungeonHero>(graph, hero).is_ok_and(|hero| hero.heal(run, hearts))
}

/// Whether any hero's player holds a button.
pub fn holds(graph: &Graph, run: &Run, button: Button) -> bool {
    heroes(graph).any(|(_, hero)| run.input().of(hero.seat()).holds(button))
}

pub(super) fn for_each(graph: &mut Graph, mut work: impl FnMut(&mut DungeonHero)) -> GameResult {
    for node in Company::of(graph)?.heroes.clone() {
        work(scripts::of_mut(graph, node)?);
    }
    Ok(())
}

/// Gives each player a copy of the level's hero, and its weapons.
pub(super) fn muster(graph: &mut Graph, run: &Run) -> GameResult {
    let (first, _) =
        scripts::the_one::<DungeonHero>(graph, "dungeon/hero").map_err(GameError::str)?;
    let loadout = &run.setup().loadout.dungeon;
    let mut seats: Vec<(Seat, Option<Health>)> =
        loadout.party.seats().map(|seat| (seat, None)).collect();
    if let Some(bookmark) = &loadout.resume {
        for (seat, health) in &mut seats {
            let stored = bookmark.heroes.iter().find(|(stored, _)| stored == seat);
            *health = stored.map(|&(_, health)| health);
        }
        seats.retain(|(_, health)| health.is_some());
    }
    if seats.is_empty() {
        return Err(GameError::str("the run to resume has no heroes"));
    }

    // Under a plain node, live tuning does not take the copies for something spawned in play.
    let friends: Handle<Node> = PivotBuilder::new(BaseBuilder::new().with_name("Friends"))
        .build(graph)
        .to_base();
    let mut heroes = vec![first];
    for _ in 1..seats.len() {
        // The engine's copy within one graph makes each grandchild twice.
        let mut scratch = Graph::new();
        let spare = copy_into(&mut scratch, graph, first);
        let copy = copy_into(graph, &scratch, spare);
        graph.link_nodes(copy, friends);
        heroes.push(copy);
    }
    for (&node, (seat, health)) in heroes.iter().zip(seats) {
        let hero = scripts::of_mut::<DungeonHero>(graph, node)?;
        hero.take_seat(seat, loadout.difficulty);
        if let Some(mut health) = health {
            health.raise_to(1);
            *hero.health_mut() = health;
        }
        for weapon in (*hero.weapons).clone().iter().flatten() {
            instantiate_under(graph, weapon, node)
                .ok_or_else(|| GameError::str("one of the hero's Weapons does not load"))?;
        }
    }
    *Company::of_mut(graph)? = Company::new(heroes);
    Ok(())
}

fn copy_into(graph: &mut Graph, from: &Graph, node: Handle<Node>) -> Handle<Node> {
    from.copy_node(
        node,
        graph,
        false,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    )
    .0
}

/// Gives each hero the state that it had before the level was saved again.
pub(super) fn carry_on(graph: &mut Graph, carry: &Carry) -> GameResult {
    let (old, new) = (Company::of(carry.old)?, Company::of(graph)?.clone());
    for (&from, &to) in old.set_out.iter().zip(&new.set_out) {
        carry.node(graph, from, to)?;
        // Carrying the nodes over has given it its old weapons as well as the new ones.
        let weapons = (*scripts::of::<DungeonHero>(graph, to)?.weapons).clone();
        let mut children = graph[to].children().to_vec();
        children.retain(|&child| {
            graph[child]
                .resource()
                .is_some_and(|it| weapons.contains(&Some(it)))
        });
        for &spare in children.iter().skip(weapons.iter().flatten().count()) {
            graph.remove_node(spare);
        }
        if !old.heroes.contains(&from) {
            Company::dismiss(graph, to)?;
        }
    }
    Ok(())
}

/// Stands them side by side, just inside a doorway.
pub(super) fn line_up(graph: &mut Graph, run: &mut Run, doorway: Doorway) -> GameResult {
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
    together::look_at_all(graph, run);
    Ok(())
}

pub(super) fn put_all(graph: &mut Graph, run: &mut Run, cell: Cell) -> GameResult {
    for hero in Company::of(graph)?.heroes.clone() {
        put(graph, hero, cell)?;
    }
    together::look_at_all(graph, run);
    Ok(())
}

pub(super) fn put(graph: &mut Graph, hero: Handle<Node>, cell: Cell) -> GameResult {
    let floor = DungeonLevel::of(graph)?.room().plan().floor_at(cell);
    move_to(graph, hero, middle_of(cell));
    graph.update_hierarchical_data_for_descendants(hero);
    scripts::of_mut::<DungeonHero>(graph, hero)?.stand_on(cell, floor.unwrap_or_default());
    Ok(())
}

/// Lets players leave, helps the fallen up, and keeps everyone in view.
pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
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
    together::keep_in_view(graph, run)
}

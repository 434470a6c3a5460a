//! Giving each player a hero.

use crate::copying::copy_across;
use crate::hero::DungeonHero;
use crate::level::{Company, DungeonLevel};
use dungeon_rules::Health;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use rules::input::Seat;
use sim::scripts::instantiate_under;
use sim::scripts::prelude::*;
use sim::{Carry, scripts};

/// Gives each player a copy of the level's hero, and its weapons.
pub fn muster(graph: &mut Graph) -> GameResult {
    let (first, _) =
        scripts::the_one::<DungeonHero>(graph, "dungeon/hero").map_err(GameError::str)?;
    let loadout = DungeonLevel::of(graph)?.loadout().clone();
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
        let spare = copy_across(graph, first, &mut scratch);
        let copy = copy_across(&scratch, spare, graph);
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

/// Gives each hero the state that it had before the level was saved again.
pub fn carry_on(graph: &mut Graph, carry: &Carry) -> GameResult {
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

//! Who is in a party, and what can be done to each.

use crate::hero::{Blow, DungeonHero};
use crate::level::{Company, DungeonLevel};
use crate::perks;
use crate::room::middle_of;
use dungeon_rules::boon::Source;
use rules::grid::Cell;
use rules::input::{Button, Seat};
use rules::party::PartySize;
use sim::scripts::prelude::*;
use sim::space::move_to;
use sim::{Run, scripts};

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
    let exposed = scripts::of::<DungeonHero>(graph, hero).map(|hero| hero.exposed(run));
    let Ok(Some(exposed)) = exposed else {
        return false;
    };
    let is_spared = perks::spares(graph, run, exposed, (blow, Source::Enemy));
    let hero = scripts::of_mut::<DungeonHero>(graph, hero);
    hero.map(|hero| hero.hurt(run, blow, is_spared)).is_ok()
}

/// Says whether the hero gained a heart.
pub fn heal(graph: &mut Graph, run: &mut Run, hero: Handle<Node>, hearts: u32) -> bool {
    scripts::of_mut::<DungeonHero>(graph, hero).is_ok_and(|hero| hero.heal(run, hearts))
}

/// Whether any hero's player holds a button.
pub fn holds(graph: &Graph, run: &Run, button: Button) -> bool {
    heroes(graph).any(|(_, hero)| run.input().of(hero.seat()).holds(button))
}

pub fn for_each(graph: &mut Graph, mut work: impl FnMut(&mut DungeonHero)) -> GameResult {
    for node in Company::of(graph)?.heroes.clone() {
        work(scripts::of_mut(graph, node)?);
    }
    Ok(())
}

pub fn put(graph: &mut Graph, hero: Handle<Node>, cell: Cell) -> GameResult {
    let floor = DungeonLevel::of(graph)?.room().plan().floor_at(cell);
    move_to(graph, hero, middle_of(cell));
    graph.update_hierarchical_data_for_descendants(hero);
    scripts::of_mut::<DungeonHero>(graph, hero)?.stand_on(cell, floor.unwrap_or_default());
    Ok(())
}

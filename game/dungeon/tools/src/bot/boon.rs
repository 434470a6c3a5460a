//! Choosing a boon. The seed picks the card, so that a proof of many days tries them all.

use super::walk;
use dungeon::Progress;
use fyrox::scene::graph::Graph;
use rand::Rng;
use rules::input::{Button, Input};

/// `None` unless boons are on offer. It reads them for so many ticks first.
pub fn input(graph: &Graph, reading: u32) -> Option<Input> {
    let progress = Progress::of(graph)?;
    let offer = progress.offer.as_ref()?;
    let mut chance = progress.here()?.seed.stream("bot's boon");
    let wanted = chance.random_range(0..offer.cards().len() as u32) as i32;
    // It lets go between presses.
    let presses = offer.age() > reading && offer.age() % 2 == 1;
    Some(walk::for_each(graph, |guide| {
        presses.then(|| match wanted - offer.card_of(guide.hero.seat()) as i32 {
            0 => Input::default().with(Button::Jump),
            way => Input::toward(way, 0),
        })
    }))
}

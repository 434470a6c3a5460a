//! The dungeon's bot, which plays every seat. Each kind of room has its own, made when the party
//! comes in.

mod boon;
mod challenge;
pub mod course;
pub mod fight;
mod hall;
pub mod puzzle;
mod thought;
pub mod walk;

use check::bot::Bot;
use dungeon::{Contents, DungeonHero, DungeonLevel};
use fight::Reflexes;
use fyrox::scene::graph::Graph;
use rules::input::{Input, Seat};
use rules::seed::Seed;
use rules::tick::ticks_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Perfect,
    /// A modelled player, whose slips come from this seed.
    Human(Seed),
}

pub fn bot() -> Bot {
    bot_with(Skill::Perfect)
}

pub fn bot_with(skill: Skill) -> Bot {
    let mut current: Option<(u32, Bot)> = None;
    let reading = match skill {
        Skill::Perfect => 0,
        Skill::Human(_) => ticks_in(thought::READ_THE_BOONS),
    };
    Box::new(move |graph| {
        let Ok(level) = DungeonLevel::of(graph) else {
            return Input::default();
        };
        if let Some(input) = boon::input(graph, reading) {
            return input;
        }
        let room = level.rooms_entered();
        current.take_if(|(made_for, _)| *made_for != room);
        current
            .get_or_insert_with(|| (room, for_room(graph, level, skill)))
            .1(graph)
    })
}

fn for_room(graph: &Graph, level: &DungeonLevel, skill: Skill) -> Bot {
    let Some(contents) = level.stay().map(|stay| stay.contents) else {
        return Box::new(|_| Input::default());
    };
    let whims = match skill {
        Skill::Perfect => None,
        Skill::Human(seed) => Some(Seed(seed.0 ^ u64::from(level.rooms_entered()) << 40)),
    };
    let mut bot = match contents {
        Contents::Hall => fight_and_cross(whims),
        Contents::Course => whims.map_or_else(course::bot, course::human_bot),
        Contents::Puzzle(_) => as_first_hero(puzzle::bot(1)),
    };
    let mut thinking = 0..whims.map_or(0, |_| ticks_in(thought::seconds(graph, level)));
    Box::new(move |graph| {
        thinking
            .next()
            .map_or_else(|| bot(graph), |_| Input::default())
    })
}

fn fight_and_cross(whims: Option<Seed>) -> Bot {
    let mut crossing = hall::bot();
    let mut fighters = Seat::ALL.map(|seat| {
        let stream = whims.map(|seed| seed.stream(&format!("fight {}", seat.index())));
        fight::bot(seat, stream.map_or(Reflexes::Perfect, Reflexes::Human))
    });
    Box::new(move |graph| {
        if DungeonLevel::of(graph).is_ok_and(|level| level.room().is_solved()) {
            return crossing(graph);
        }
        if let Some(input) = challenge::input(graph) {
            return for_first_hero(graph, input);
        }
        walk::for_each(graph, |guide| {
            Some(fighters[guide.hero.seat().index()](graph))
        })
    })
}

/// The others look on.
fn as_first_hero(mut bot: Bot) -> Bot {
    Box::new(move |graph| for_first_hero(graph, bot(graph)))
}

fn for_first_hero(graph: &Graph, input: Input) -> Input {
    let seat = DungeonHero::of(graph).map_or(Seat::First, DungeonHero::seat);
    Input::default().with_seat(seat, input)
}

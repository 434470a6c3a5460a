//! The HUD's line of advice: first the keys, then what the room asks for.

use crate::keys;
use crate::keys::Keys;
use crate::shared::seats;
use dungeon_rules::Contents;
use dungeon_rules::boon::Offer;
use dungeon_rules::challenge::Challenge;
use dungeon_stage::{DungeonCharter, DungeonLevel, Journey, Progress, party};
use rules::seating::{Device, Sitter};
use rules::tick::{TICKS_PER_SECOND, ticks_in};
use shell::pages::Desk;
use shell::showing::Showing;
use sim::scripts::prelude::*;

/// Each set of keys that is in use, with the numbers of its players.
fn keys_in_use(desk: &Desk) -> Vec<(Keys, Vec<String>)> {
    let mut sets: Vec<(Keys, Vec<String>)> = Vec::new();
    for (number, seat) in seats() {
        if let Sitter::Playing(device) = desk.seating.sitter(seat) {
            let keys = keys::of(device, desk);
            match sets.iter_mut().find(|(known, _)| *known == keys) {
                Some((_, players)) => players.push(number.to_string()),
                None => sets.push((keys, vec![number.to_string()])),
            }
        }
    }
    sets
}

/// The sets take turns.
fn lesson(desk: &Desk, tick: u32, ticks: u32) -> Option<String> {
    let sets = keys_in_use(desk);
    let (keys, players) = sets.get(tick as usize * sets.len() / ticks.max(1) as usize)?;
    let who = match (desk.seating.players(), players.len()) {
        (1, _) => String::new(),
        (_, 1) => format!("Player {}  ·  ", players[0]),
        _ => format!("Players {}  ·  ", players.join(", ")),
    };
    Some(format!(
        "{who}Run: {}  ·  {}",
        keys.run,
        keys.buttons("  ·  ")
    ))
}

fn how_to_choose(offer: &Offer, players: usize) -> String {
    match offer.ticks_left().map(|it| it.div_ceil(TICKS_PER_SECOND)) {
        Some(seconds) => format!("The others have {seconds} s to vote, with {{jump}}."),
        None if players > 1 => {
            "Move left or right, and vote with {jump}. The party shares it.".into()
        }
        None => "Move left or right, and take it with {jump}.".into(),
    }
}

fn hint(graph: &Graph, of_puzzle: String) -> Result<String, GameError> {
    let (level, journey) = (DungeonLevel::of(graph)?, Journey::of(graph)?);
    let progress = Progress::of(graph).filter(|_| !level.is_wiped());
    if let Some(offer) = progress.and_then(|it| it.offer.as_ref()) {
        return Ok(how_to_choose(offer, party::heroes(graph).count()));
    }
    if let Some(challenge) = progress.and_then(|it| it.challenge.as_ref()) {
        let mut charter = DungeonCharter::of(graph)?;
        return Ok(std::mem::take(match challenge {
            Challenge::Chase(_) => &mut *charter.chase_hint,
            Challenge::Shuffle(_) => &mut *charter.shuffle_hint,
            Challenge::Guards => &mut *charter.guards_hint,
        }));
    }
    let lacks_a_key = |progress: &Progress| {
        let passages = progress.passages().into_iter();
        let mut locks = passages.filter_map(|passage| progress.lock_on(passage));
        locks.any(|key| !progress.has(key))
    };
    let (contents, is_solved) = (
        level.stay().map(|stay| stay.contents),
        level.room().is_solved(),
    );
    Ok(match (contents, Progress::of(graph)) {
        _ if level.is_wiped() => "Everyone is down. The room begins again.".into(),
        _ if party::heroes(graph).any(|(_, hero)| hero.is_down()) => {
            "Stand beside a fallen friend to help them up.".into()
        }
        (Some(Contents::Hall), Some(progress)) if is_solved && lacks_a_key(progress) => {
            (*journey.lock_hint).clone()
        }
        (Some(Contents::Hall), Some(progress)) if progress.splits.is_empty() && is_solved => {
            (*journey.start_hint).clone()
        }
        _ if is_solved => String::new(),
        (Some(Contents::Course), _) => (*journey.course_hint).clone(),
        _ => of_puzzle,
    })
}

/// A hint may name a button as `{jump}`, `{strike}`, `{shoot}` or `{restart}`.
fn with_keys(hint: &str, desk: &Desk) -> String {
    let mut sets: Vec<_> = keys_in_use(desk).into_iter().map(|set| set.0).collect();
    if sets.is_empty() {
        sets.push(keys::of(Device::LeftKeys, desk));
    }
    let all = |key: fn(&Keys) -> &str| sets.iter().map(key).collect::<Vec<_>>().join("/");
    hint.replace("{jump}", &all(|keys| &keys.jump))
        .replace("{strike}", &all(|keys| &keys.strike))
        .replace("{shoot}", &all(|keys| &keys.shoot))
        .replace("{restart}", &all(|keys| &keys.restart))
}

pub fn now(desk: &Desk, showing: &Showing, puzzle_hint: String) -> Result<String, GameError> {
    let ticks = Journey::of(showing.graph).map_or(0, |it| ticks_in(*it.lesson_seconds));
    let is_choosing = Progress::of(showing.graph).is_some_and(|it| it.offer.is_some());
    Ok(match lesson(desk, showing.run.tick(), ticks) {
        _ if showing.run.is_over() => String::new(),
        Some(lesson) if !is_choosing => lesson,
        _ => with_keys(&hint(showing.graph, puzzle_hint)?, desk),
    })
}

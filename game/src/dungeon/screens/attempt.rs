//! What a run leaves in the save: a bookmark at each door and on leaving, and a record at the end.

use super::{Notes, REPLACE, front, keep, results};
use crate::dungeon::{Dungeon, DungeonLevel, bookmark, clock, rewards};
use crate::mode::{Showing, level_files};
use crate::pages::{Action, Actions, Desk};
use crate::ui::Panel;
use rules::day::Day;
use rules::dungeon::Outing;
use rules::dungeon::records::{Best, Change, LeftRun};
use rules::run::{Aid, Setup};
use rules::tick::as_clock;
use serde::{Deserialize, Serialize};

/// Within the home folder.
const RESULT_FILE: &str = "dungeon-result.txt";

/// A run of a day's whole dungeon.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub day: Day,
    began: Day,
    /// [`DungeonLevel::rooms_entered`] at the last bookmark.
    rooms_entered: u32,
    /// How things stood before it was cleared, for an unaided run and for an assisted one.
    pub bests_before: [Option<Best>; 2],
    pub had_reward: Option<Aid>,
}

/// `None` for a run that leaves no record.
pub fn of(desk: &Desk, showing: &Showing) -> Option<Attempt> {
    Notes::of(desk).attempt.filter(|_| !showing.run.is_tuned())
}

fn daily(desk: &Desk, showing: &Showing) -> Option<Day> {
    let setup = showing.run.setup();
    let is_daily = setup.loadout.dungeon.outing == Outing::Whole
        && *level_files(&Dungeon).first()? == desk.save.levels.file_of(showing.level);
    Day::of_seed(setup.seed).filter(|&day| is_daily && day <= desk.today)
}

pub fn begin(desk: &Desk, showing: &Showing) -> Actions {
    let (setup, records) = (showing.run.setup(), &desk.save.dungeon);
    let (loadout, mut notes) = (&setup.loadout.dungeon, Notes::of(desk));
    let day = daily(desk, showing);
    let left = day.and_then(|day| records.left.get(&day));
    let resumed = left.filter(|_| loadout.resume.is_some());
    let must_ask =
        resumed.is_none() && !notes.may_replace && left.is_some_and(LeftRun::is_under_way);
    let rooms_entered = DungeonLevel::of(showing.graph)?.rooms_entered();
    notes.asked = must_ask.then(|| setup.clone());
    notes.attempt = day.map(|day| Attempt {
        day,
        began: resumed.map_or(desk.today, |left| left.began),
        rooms_entered,
        bests_before: Aid::ALL.map(|aid| records.best(day, loadout.difficulty, aid)),
        had_reward: rewards::of_run(showing).and_then(|it| records.won(&it)),
    });
    desk.notes.write(&notes);
    Ok(must_ask
        .then_some(Action::Open(REPLACE))
        .into_iter()
        .collect())
}

fn leave(attempt: &Attempt, showing: &Showing) -> Option<Action> {
    let run = LeftRun {
        difficulty: showing.run.setup().loadout.dungeon.difficulty,
        party: showing.run.setup().loadout.dungeon.party,
        began: attempt.began,
        bookmark: bookmark(showing.graph, showing.run)?,
    };
    Some(keep(Change::Left(attempt.day, run)))
}

pub fn follow(desk: &Desk, showing: &Showing) -> Actions {
    let rooms_entered = DungeonLevel::of(showing.graph)?.rooms_entered();
    let Some(mut attempt) = of(desk, showing).filter(|it| it.rooms_entered != rooms_entered) else {
        return Ok(Vec::new());
    };
    attempt.rooms_entered = rooms_entered;
    let saving = leave(&attempt, showing);
    Notes::change(desk, |notes| notes.attempt = Some(attempt));
    Ok(saving.into_iter().collect())
}

pub fn end(desk: &Desk, showing: &Showing) -> Actions {
    Notes::change(desk, |notes| notes.may_replace = false);
    let attempt = of(desk, showing);
    if !DungeonLevel::of(showing.graph)?.is_cleared() {
        return Ok(attempt
            .and_then(|it| leave(&it, showing))
            .into_iter()
            .collect());
    }
    let record = attempt
        .zip(rewards::of_run(showing))
        .map(|(attempt, reward)| Change::Cleared {
            day: attempt.day,
            began: attempt.began,
            reward,
            time: Best {
                ticks: clock(showing.graph, showing.run),
                party: showing.run.setup().loadout.dungeon.party,
            },
            aid: showing.run.aid(),
        });
    // The line gives the streak that this run has made.
    let mut save = desk.save.clone();
    record.iter().for_each(|record| save.dungeon.apply(record));
    let after = Desk {
        save: &save,
        showing: None,
        ..*desk
    };
    let line = results::line(&after, showing).map(|line| Action::Write(RESULT_FILE, line));
    Ok(record.map(keep).into_iter().chain(line).collect())
}

/// Such as "25 Dec · Hard · 2 players · room 3 · 4:12".
pub fn describe(day: Day, left: &LeftRun) -> String {
    left.bookmark.aid.marked(format_args!(
        "{} · {} · {} · room {} · {}",
        day.in_short(),
        left.difficulty.title(),
        left.party,
        left.bookmark.trail.visited.len(),
        as_clock(left.bookmark.ticks)
    ))
}

fn question<'a>(desk: &'a Desk) -> Option<(Setup, Day, &'a LeftRun)> {
    let setup = Notes::of(desk).asked?;
    let day = Day::of_seed(setup.seed)?;
    Some((setup, day, desk.save.dungeon.left.get(&day)?))
}

pub fn show_question(panel: &mut Panel, desk: &Desk) {
    if let Some((_, day, left)) = question(desk) {
        panel.set_text("LeftRun", describe(day, left));
    }
}

pub fn answer(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    // Another copy of the game may have finished that run meanwhile.
    let Some((setup, day, left)) = question(desk) else {
        return Some(front::open(desk));
    };
    Notes::change(desk, |notes| notes.may_replace = button == "Afresh");
    Some(vec![Action::Play(match button {
        "Afresh" => setup,
        _ => front::setup(day, left.resumed()),
    })])
}

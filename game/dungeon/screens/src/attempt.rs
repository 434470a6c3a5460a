//! What a run leaves in the save: a bookmark at each door and on leaving, and a record at the end.

use crate::chosen::{describe, open_front};
use crate::files::REPLACE;
use crate::notes::{Attempt, Notes, attempt_of};
use crate::shared::{keep, loadout, records};
use crate::{results, rewards};
use dungeon_rules::Outing;
use dungeon_rules::records::{Best, LeftRun, RecordChange, Records};
use dungeon_stage::{DungeonLevel, bookmark, clock};
use pixel::ui::Panel;
use rules::day::Day;
use rules::run::{Aid, Setup};
use rules::save::SavePart;
use shell::pages::{Action, Actions, Desk};
use shell::showing::Showing;
use sim::mode::{Mode, level_files};

/// Within the home folder.
const RESULT_FILE: &str = "dungeon-result.txt";

fn daily(mode: &dyn Mode, desk: &Desk, showing: &Showing) -> Option<Day> {
    let setup = showing.run.setup();
    let is_daily = loadout(showing).outing == Outing::Whole
        && *level_files(mode).first()? == desk.save.levels.file_of(showing.level);
    Day::of_seed(setup.seed).filter(|&day| is_daily && day <= desk.today)
}

pub fn begin(mode: &dyn Mode, desk: &Desk, showing: &Showing) -> Actions {
    let (setup, records) = (showing.run.setup(), records(desk));
    let (loadout, mut notes) = (loadout(showing), Notes::of(desk));
    let day = daily(mode, desk, showing);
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
        difficulty: loadout(showing).difficulty,
        party: loadout(showing).party,
        began: attempt.began,
        bookmark: bookmark(showing.graph, showing.run)?,
    };
    Some(keep(RecordChange::Left(attempt.day, run)))
}

pub fn follow(desk: &Desk, showing: &Showing) -> Actions {
    let rooms_entered = DungeonLevel::of(showing.graph)?.rooms_entered();
    let Some(mut attempt) =
        attempt_of(desk, showing).filter(|it| it.rooms_entered != rooms_entered)
    else {
        return Ok(Vec::new());
    };
    attempt.rooms_entered = rooms_entered;
    let saving = leave(&attempt, showing);
    Notes::change(desk, |notes| notes.attempt = Some(attempt));
    Ok(saving.into_iter().collect())
}

pub fn end(desk: &Desk, showing: &Showing) -> Actions {
    Notes::change(desk, |notes| notes.may_replace = false);
    let attempt = attempt_of(desk, showing);
    if !DungeonLevel::of(showing.graph)?.is_cleared() {
        return Ok(attempt
            .and_then(|it| leave(&it, showing))
            .into_iter()
            .collect());
    }
    let record = attempt
        .zip(rewards::of_run(showing))
        .map(|(attempt, reward)| RecordChange::Cleared {
            day: attempt.day,
            began: attempt.began,
            reward,
            time: Best {
                ticks: clock(showing.graph, showing.run),
                party: loadout(showing).party,
            },
            aid: showing.run.aid(),
        });
    // The line gives the streak that this run has made.
    let mut save = desk.save.clone();
    record
        .iter()
        .for_each(|record| save.part_mut::<Records>().apply(record));
    let after = Desk {
        save: &save,
        showing: None,
        ..*desk
    };
    let line = results::line(&after, showing).map(|line| Action::Write(RESULT_FILE, line));
    Ok(record.map(keep).into_iter().chain(line).collect())
}

fn question<'a>(desk: &'a Desk) -> Option<(Setup, Day, &'a LeftRun)> {
    let setup = Notes::of(desk).asked?;
    let day = Day::of_seed(setup.seed)?;
    Some((setup, day, records(desk).left.get(&day)?))
}

pub fn show_question(panel: &mut Panel, desk: &Desk) {
    if let Some((_, day, left)) = question(desk) {
        panel.set_text("LeftRun", describe(day, left));
    }
}

pub fn answer(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    // Another copy of the game may have finished that run meanwhile.
    let Some((setup, day, left)) = question(desk) else {
        return Some(open_front(desk));
    };
    Notes::change(desk, |notes| notes.may_replace = button == "Afresh");
    Some(vec![Action::Play(match button {
        "Afresh" => setup,
        _ => left.resumed().setup(day.seed()),
    })])
}

//! Putting the dungeon's files, as they are now, on its schedule.

use super::census::Census;
use anyhow::{Context, bail, ensure};
use dungeon::fight::FightKit;
use dungeon::{DungeonCharter, DungeonStyle};
use dungeon_rules::bot_times::{BOT_TIMES_FILE, BotTimes};
use dungeon_rules::layout;
use dungeon_rules::puzzle::blocks::{LIBRARY_FILE, read_library};
use dungeon_rules::schedule::{Period, Room, SCHEDULE_FILE, Schedule, Stock};
use fyrox::resource::model::ModelResource;
use rules::day::Day;
use rules::level::AssetId;
use rules::run::StateHash;
use sim::assets::read_scene_file;
use sim::declared::copy_of_prefab;
use sim::problem::FileProblem;
use std::collections::BTreeMap;

pub fn read_schedule() -> Result<Schedule, FileProblem> {
    Schedule::read(SCHEDULE_FILE.as_ref()).map_err(|error| FileProblem::new(SCHEDULE_FILE, error))
}

fn enemies_of(style: &ModelResource) -> Option<Vec<AssetId>> {
    let kit = copy_of_prefab::<DungeonStyle>(style)?.fight_kit.take()?;
    let enemies = copy_of_prefab::<FightKit>(&kit)?.enemies;
    let id = |enemy: &ModelResource| AssetId(enemy.resource_uuid().to_string());
    Some(enemies.iter().flatten().map(id).collect())
}

/// With the contents of its files.
fn take_stock(census: &Census) -> Result<(Stock, Vec<Vec<u8>>), FileProblem> {
    let mut files = Vec::new();
    let mut read = |file: &str| {
        let bytes = read_scene_file(file.as_ref())?;
        let digest = StateHash::of_text(&bytes);
        files.push(bytes);
        Ok(digest)
    };
    let mut stock = Stock {
        rooms: Vec::new(),
        enemies: BTreeMap::new(),
        library: read(LIBRARY_FILE)?,
        charter: (census.charter().map(DungeonCharter::for_the_schedule)).transpose()?,
    };
    for (entry, style) in census.rooms() {
        stock.rooms.push(Room {
            entry: entry.clone(),
            digest: read(&entry.file)?,
        });
        (stock.enemies).extend(enemies_of(style).map(|enemies| (entry.style.clone(), enemies)));
    }
    Ok((stock, files))
}

/// A few words on each change that no day has yet.
pub fn waiting(census: &Census) -> Result<Vec<String>, FileProblem> {
    Ok(match read_schedule()?.periods().last() {
        Some(last) => take_stock(census)?.0.changes_since(&last.stock),
        None => vec![format!("{SCHEDULE_FILE} is missing")],
    })
}

/// Gives every day from `from` on the files as they are now.
pub fn schedule(census: &Census, from: Day) -> anyhow::Result<()> {
    if let Some(broken) = census.first_broken() {
        bail!("{} has to be mended first", broken.display());
    }
    let entries = census.entries();
    let gaps = layout::gaps(&entries);
    let is_ready = |style: &String| gaps.iter().all(|gap| gap.style != *style);
    ensure!(
        entries.iter().any(|entry| is_ready(&entry.style)),
        "no style has every kind of room; `keepsake check` says what each lacks"
    );
    read_library(LIBRARY_FILE.as_ref()).context(LIBRARY_FILE)?;
    let (mut schedule, (stock, files)) = (read_schedule()?, take_stock(census)?);
    let (before, mut times) = (
        schedule.clone(),
        BotTimes::read(BOT_TIMES_FILE.as_ref()).context(BOT_TIMES_FILE)?,
    );
    schedule.add(Period { from, stock }, &files, Day::today())?;
    if schedule != before && times != BotTimes::default() {
        times.forget_from(from);
        times.periods = Vec::from_iter(schedule.periods().iter().map(|it| it.from));
        (times.write(BOT_TIMES_FILE.as_ref())).context(BOT_TIMES_FILE)?;
    }
    schedule
        .write(SCHEDULE_FILE.as_ref())
        .context(SCHEDULE_FILE)
}

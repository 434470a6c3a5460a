//! Bots playing whole dungeons, for `prove dungeons` and `balance dungeon`.

use check::bot::Bot;
use check::headless::Headless;
use dungeon::party;
use dungeon::party::Company;
use dungeon::{DungeonLevel, Progress, fight};
use dungeon_rules::Loadout;
use dungeon_rules::plan::Room;
use rules::day::Day;
use rules::party::{Difficulty, PartySize};
use rules::replay::{Author, Replay};
use rules::run::{Outcome, Setup};
use rules::seed::Seed;
use rules::tick::TICKS_PER_SECOND;
use sim::Level;
use sim::problem::FileProblem;

/// A party that is in one room for longer than this is stuck.
const MOST_TICKS_IN_A_ROOM: u32 = 20 * 60 * TICKS_PER_SECOND;

/// What a party spent in one room, over all of its visits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toll {
    pub ticks: u32,
    /// Those of them on which a fight was going on.
    pub fighting: u32,
    /// How often a hero went down.
    pub downs: u32,
    /// How often all were down at once.
    pub wipes: u32,
    pub falls: u32,
}

pub struct Expedition {
    pub replay: Replay,
    /// Each room of the plan.
    pub tolls: Vec<(Room, Toll)>,
    /// The room that it ended in.
    pub last_room: Room,
    pub brought_along: u32,
}

/// When to stop short of the exit, other than being stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GivingUp {
    AtTheFirstWipe,
    Never,
}

/// So many days after a seed that is a date, and otherwise so many seeds further on.
pub fn seed_after(first: Seed, steps: u32) -> Seed {
    let day = std::iter::successors(Day::of_seed(first), |day| day.next()).nth(steps as usize);
    day.map_or(first.plus(steps.into()), Day::seed)
}

pub fn setup(seed: Seed, party: PartySize, difficulty: Difficulty) -> Setup {
    Loadout {
        party,
        difficulty,
        ..Loadout::default()
    }
    .setup(seed)
}

pub fn play(
    headless: &mut Headless,
    level: &Level,
    setup: Setup,
    mut bot: Bot,
    giving_up: GivingUp,
) -> Result<Expedition, FileProblem> {
    let mut run = headless.start(level, setup)?;
    let rooms = Progress::of(run.graph()).map(|it| it.plan.rooms.clone());
    let rooms = rooms.ok_or_else(|| FileProblem::new(&level.file, "the run has no plan"))?;
    let (mut tolls, mut before, mut room) =
        (vec![Toll::default(); rooms.len()], Toll::default(), 0);
    let inputs = run.steer(|graph| {
        room = usize::from(Progress::of(graph)?.room.0);
        let now = Toll {
            ticks: 0,
            fighting: 0,
            downs: party::downs(graph),
            wipes: DungeonLevel::of(graph).ok()?.wipes(),
            falls: party::heroes(graph).map(|(_, hero)| hero.falls()).sum(),
        };
        let toll = tolls.get_mut(room)?;
        toll.ticks += 1;
        toll.fighting += u32::from(fight::status(graph).is_some());
        toll.downs += now.downs - before.downs;
        toll.wipes += now.wipes - before.wipes;
        toll.falls += now.falls.saturating_sub(before.falls);
        before = now;
        let gives_up = now.wipes > 0 && giving_up == GivingUp::AtTheFirstWipe;
        (toll.ticks <= MOST_TICKS_IN_A_ROOM && !gives_up).then(|| bot(graph))
    })?;
    let company = Company::of(run.graph()).map_err(|error| run.blame(error))?;
    Ok(Expedition {
        brought_along: company.brought_along,
        replay: run.replay(level, inputs, Author::Bot)?,
        last_room: rooms[room].clone(),
        tolls: rooms.into_iter().zip(tolls).collect(),
    })
}

impl Expedition {
    /// Why it proves nothing. A wipe refills the hearts and a straggler is moved for free, so a
    /// proof may have neither.
    pub fn failure(&self) -> Option<String> {
        let name = |room: &Room| format!("room {} ({:?})", room.id.0, room.kind).to_lowercase();
        let find = |fails: fn(&Toll) -> bool| self.tolls.iter().find(|(_, toll)| fails(toll));
        let reason = if let Some((room, _)) = find(|toll| toll.wipes > 0) {
            format!("the bots lost {}", name(room))
        } else if self.replay.result.outcome != Outcome::Cleared {
            format!("the bots got stuck in {}", name(&self.last_room))
        } else if let Some((room, _)) = find(|toll| toll.ticks == 0) {
            format!("the bots never saw {}", name(room))
        } else if self.brought_along > 0 {
            "a bot was left behind".into()
        } else {
            return None;
        };
        let dungeon = Loadout::of(&self.replay.setup);
        Some(format!(
            "{reason}, with --players {} --difficulty {}",
            dungeon.party.get(),
            dungeon.difficulty.name()
        ))
    }
}

//! The strips above and below the room.

use crate::shared::seats;
use crate::{advice, boons, map, results};
use dungeon_rules::challenge::Challenge;
use dungeon_rules::fight::{Charges, FightStatus};
use dungeon_stage::{DungeonLevel, Progress, clock, party};
use pixel::ui::Panel;
use rules::input::Seat;
use rules::tick::as_clock;
use shell::pages::Desk;
use shell::showing::Showing;
use sim::scripts::prelude::*;

/// What the room's fight, course or puzzle has to say.
#[derive(Debug, Default)]
pub struct Outlook {
    pub fight: Option<FightStatus>,
    pub levers: usize,
    pub levers_down: usize,
    pub puzzle_hint: String,
    /// Of each seat's ranged weapon.
    pub charges: [Option<Charges>; Seat::ALL.len()],
}

pub fn show(panel: &mut Panel, desk: &Desk, showing: &Showing, outlook: Outlook) -> GameResult {
    let (graph, progress) = (showing.graph, Progress::of(showing.graph));
    for (number, seat) in seats() {
        show_hero(
            panel,
            &format!("Hero{number}"),
            seat,
            outlook.charges[seat.index()],
            desk,
            graph,
        );
    }
    panel.set_text("Time", as_clock(clock(graph, showing.run)));
    let split = progress.and_then(|progress| results::splits(progress).pop());
    panel.set_visible("Split", split.is_some());
    if let Some(split) = split {
        map::show_icon(panel, "SplitIcon", map::name(split.kind));
        panel.set_text("SplitTime", as_clock(split.spent));
    }
    map::show(panel, progress);

    let status = outlook.fight;
    let (score, patience) = match progress.and_then(|it| it.challenge.as_ref()) {
        Some(Challenge::Chase(chase)) => (Some(("Caught", chase.score())), chase.patience()),
        Some(Challenge::Shuffle(shuffle)) => (Some(("Found", shuffle.score())), None),
        Some(Challenge::Guards) | None => (None, None),
    };
    panel.set_visible("Patience", patience.is_some());
    panel.fill_bar("PatienceLeft", patience.unwrap_or(0.0));
    boons::show_on_hud(panel, showing);
    let tally = match status {
        _ if score.is_some() => score.map(|(what, (done, all))| format!("{what} {done}/{all}")),
        Some(FightStatus::Wave { number, of }) => Some(format!("Wave {number}/{of}")),
        Some(FightStatus::Boss { phase, .. }) => Some(format!("Phase {phase}")),
        None if DungeonLevel::of(graph)?.room().is_solved() => None,
        None => (outlook.levers > 0)
            .then(|| format!("Levers {}/{}", outlook.levers_down, outlook.levers)),
    };
    panel.set_text("Tally", tally.unwrap_or_default());

    let advice = advice::now(desk, showing, outlook.puzzle_hint)?;
    let has_boss = matches!(status, Some(FightStatus::Boss { .. }));
    panel.set_visible("Boss", has_boss);
    if let Some(FightStatus::Boss { name, health, .. }) = status {
        panel.set_text("BossName", name);
        panel.fill_bar("BossHealth", health);
    }
    panel.set_visible(
        "Banner",
        !advice.is_empty() && !has_boss && patience.is_none(),
    );
    panel.set_text("Advice", advice);
    Ok(())
}

fn show_hero(
    panel: &mut Panel,
    plate: &str,
    seat: Seat,
    charges: Option<Charges>,
    desk: &Desk,
    graph: &Graph,
) {
    let hero = party::in_seat(graph, seat);
    panel.set_visible(plate, hero.is_some());
    let Some((_, hero)) = hero else {
        return;
    };
    let name = |part: &str| format!("{plate}{part}");
    panel.show_children(&name("Hearts"), hero.most_hearts() as usize);
    for heart in 1..=hero.most_hearts() {
        panel.show_frame(
            &format!("{plate}Heart{heart}"),
            usize::from(heart > hero.hearts()),
            0,
        );
    }
    let has_key = Progress::of(graph).is_some_and(|it| it.key_holder == Some(seat));
    panel.set_visible(&name("Key"), has_key);

    // These four share one place.
    let lacks_a_device = desk.seating.sitter(seat).lacks_a_device();
    panel.set_visible(&name("NoPad"), lacks_a_device);
    panel.set_visible(&name("Down"), hero.is_down() && !lacks_a_device);
    let charges = charges.filter(|_| !hero.is_down() && !lacks_a_device);
    panel.show_children(&name("Shots"), charges.map_or(0, |it| it.left as usize));
    let reloading = charges.filter(|charges| charges.left == 0);
    panel.set_visible(&name("Reload"), reloading.is_some());
    panel.fill_bar(&name("Reloaded"), reloading.map_or(0.0, |it| it.reloaded));
}

//! The medals of the fixed levels: what a run has won, and how the screens show it.

use crate::level::GauntletLevel;
use crate::mode::Gauntlet;
use gauntlet_rules::{Medal, Medals, Progress};
use pixel::ui::Panel;
use rules::course::Distance;
use rules::run::{Aid, Outcome};
use rules::tick::{as_clock, as_exact_clock};
use shell::showing::Showing;
use sim::Run;
use sim::mode::Outfitted;

const FLAWLESS: &str = "Flawless";

fn can_win(level: &GauntletLevel, run: &Run) -> bool {
    run.setup().loadout.is_base(Gauntlet.loadout_formats())
        && !(run.is_tuned() || run.used_lab() || level.has_lent_perks())
}

/// `None` unless it is a clear with the base loadout.
pub fn of_run(level: &GauntletLevel, run: &Run) -> Option<Medals> {
    let is_clear = level.life().outcome() == Some(Outcome::Cleared);
    (is_clear && can_win(level, run)).then(|| Medals {
        ticks: run.ticks_played(),
        for_time: level.medal_times().medal_for(run.ticks_played()),
        no_hits: !level.runner().dash().was_hurt(),
    })
}

/// The names of their pictures, on a card and in the shop.
pub fn badges(medals: Medals) -> Vec<&'static str> {
    let for_time = medals.for_time.map(Medal::title).into_iter();
    for_time.chain(medals.no_hits.then_some(FLAWLESS)).collect()
}

fn held(showing: &Showing) -> Option<Medals> {
    (showing.save.part::<Progress>()).medals_of(showing.level, showing.run.aid())
}

/// Such as "Silver in 0:25".
fn aim(level: &GauntletLevel, held: Option<Medals>) -> Option<String> {
    let (medal, ticks) = (level.medal_times()).next_after(held.and_then(|it| it.for_time))?;
    Some(format!("{} in {}", medal.title(), as_clock(ticks)))
}

/// A newcomer is not shown a clock.
pub fn show_clock(panel: &mut Panel, showing: &Showing, level: &GauntletLevel) {
    let progress = showing.save.part::<Progress>();
    let has_cleared = |aid| progress.best(showing.level, aid) >= Distance::GOAL;
    let is_wanted = progress.without_gear || Aid::ALL.into_iter().any(has_cleared);
    panel.set_visible("MedalRun", is_wanted && can_win(level, showing.run));
    let clock = as_clock(showing.run.ticks_played());
    let aim = aim(level, held(showing)).map(|it| format!(" · {it}"));
    panel.set_text(
        "Clock",
        format!("No gear · {clock}{}", aim.unwrap_or_default()),
    );
}

pub fn show_in_shop(panel: &mut Panel, showing: &Showing, level: &GauntletLevel) {
    let (progress, held) = (showing.save.part::<Progress>(), held(showing));
    let badges = held.map(badges).unwrap_or_default();
    for name in Medal::ALL.map(Medal::title).into_iter().chain([FLAWLESS]) {
        panel.set_visible(name, badges.contains(&name));
    }
    let is_open = progress.has_cleared_a_level();
    panel.set_visible("Medals", is_open);
    panel.set_visible(
        "Gear",
        progress.without_gear || is_open && progress.has_gear(),
    );
    let gear = if progress.without_gear { "off" } else { "on" };
    panel.set_text("Gear/Label", format_args!("Gear: {gear}"));

    let best = held.map(|it| format!("Best {}", as_exact_clock(it.ticks)));
    let words = match (best, aim(level, held)) {
        (None, _) if progress.has_gear() && !progress.without_gear => {
            "Medals need your gear off".into()
        }
        (Some(best), Some(aim)) => format!("{best} · {aim}"),
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) => "A medal for no hits".into(),
    };
    panel.set_text("MedalWords", words);

    let won = of_run(level, showing.run).map(|it| {
        let medal = it.for_time.map(|it| format!(" · {}", it.title()));
        format!("{}{}", as_exact_clock(it.ticks), medal.unwrap_or_default())
    });
    panel.set_text("Time", won.unwrap_or_default());
}

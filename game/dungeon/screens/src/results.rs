//! After the last door: the time, the splits, the reward and a line to share.

use crate::notes::attempt_of;
use crate::shared::{counted, date, loadout, records};
use crate::{boons, map, rewards};
use dungeon_rules::Outing;
use dungeon_rules::plan::RoomKind;
use dungeon_stage::{Progress, clock};
use pixel::ui::Panel;
use rules::day::Day;
use rules::tick::{as_clock, as_exact_clock};
use shell::pages::Desk;
use shell::showing::Showing;

/// In ticks: since the split before, and on the clock.
pub struct Split {
    pub kind: RoomKind,
    pub spent: u32,
    at: u32,
}

pub fn splits(progress: &Progress) -> Vec<Split> {
    let mut before = 0;
    let rows = progress.splits.iter().filter_map(|split| {
        Some(Split {
            kind: progress.plan.room(split.room)?.kind,
            spent: (split.ticks).saturating_sub(std::mem::replace(&mut before, split.ticks)),
            at: split.ticks,
        })
    });
    rows.collect()
}

/// `None` for a single room or a tuned run, which are nothing to compare.
pub fn line(desk: &Desk, showing: &Showing) -> Option<String> {
    let loadout = loadout(showing);
    let is_comparable = loadout.outing == Outing::Whole && !showing.run.is_tuned();
    let progress = Progress::of(showing.graph).filter(|_| is_comparable)?;
    let attempt = attempt_of(desk, showing);
    let mut parts = vec![
        format!("Keepsake {}", date(showing, String::from)),
        loadout.difficulty.title().into(),
        loadout.party.to_string(),
        as_exact_clock(clock(showing.graph, showing.run)),
        counted(progress.downs as usize, "knockdown"),
    ];
    parts.extend(showing.run.is_assisted().then(|| "assisted".into()));
    let streak = attempt.map_or(0, |it| {
        records(desk).streak_up_to(it.day, showing.run.aid())
    });
    parts.extend((streak > 0).then(|| format!("streak {streak}")));
    Some(parts.join(" · "))
}

pub fn show(panel: &mut Panel, desk: &Desk, showing: &Showing) {
    let difficulty = loadout(showing).difficulty;
    let ticks = clock(showing.graph, showing.run);
    let mut summary = format!("{} · {}", date(showing, Day::in_full), difficulty.title());
    summary.extend(boons::twist_of(showing).map(|(name, _)| format!(" · {name}")));
    panel.set_text("Summary", summary);
    panel.set_text("Time", as_exact_clock(ticks));

    let splits = Progress::of(showing.graph).map(splits).unwrap_or_default();
    panel.show_children("Splits", splits.len());
    for (number, split) in (1..).zip(splits) {
        let name = |part: &str| format!("Split{number}{part}");
        map::show_icon(panel, &name("Icon"), map::name(split.kind));
        panel.set_text(&name("Name"), map::name(split.kind));
        panel.set_text(&name("Spent"), as_exact_clock(split.spent));
        panel.set_text(&name("Clock"), as_clock(split.at));
    }

    let attempt = attempt_of(desk, showing);
    let aid = showing.run.aid();
    let verdict = attempt
        .as_ref()
        .map(|it| match it.bests_before[aid as usize] {
            None => "First clear".into(),
            Some(best) if ticks < best.ticks => {
                format!("New best, by {}", as_exact_clock(best.ticks - ticks))
            }
            Some(best) => format!("Your best is {}", as_exact_clock(best.ticks)),
        });
    panel.set_text("Verdict", verdict.unwrap_or_default());
    let won = attempt.zip(rewards::in_play(showing.graph));
    panel.set_visible("Reward", won.is_some());
    panel.set_visible("Practice", won.is_none());
    if let Some((attempt, style)) = won {
        for (picture, texture) in [("Trophy", style.trophy), ("Cosmetic", style.cosmetic)] {
            panel.set_visible(picture, texture.is_some());
            panel.set_picture(picture, texture);
            panel.show_frame(picture, difficulty as usize, 0);
        }
        panel.set_text(
            "RewardName",
            format_args!("{} · {}", style.title, difficulty.title()),
        );
        let is_owned = attempt
            .had_reward
            .is_some_and(|had| had.is_unaided() || had == aid);
        panel.set_visible("New", !is_owned);
        panel.set_visible("Owned", is_owned);
    }

    let line = line(desk, showing);
    // These two share one place.
    panel.set_visible("Join", desk.awaits_name.is_some());
    panel.set_visible("Share", line.is_some() && desk.awaits_name.is_none());
    panel.set_visible("Copy", line.is_some());
    panel.set_text("Line", line.unwrap_or_default());
}

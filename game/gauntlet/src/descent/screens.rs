//! What the Descent's HUD and results show.

use super::level::DescentLevel;
use super::presented::counts;
use super::shrine::Gift;
use crate::screens::{show_hearts, show_perks};
use crate::stall::wording;
use gauntlet_rules::descent::Records;
use pixel::ui::{Needs, Panel};
use rules::day::Day;
use rules::tick::ticks_in;
use shell::showing::Showing;
use sim::scripts::prelude::*;
use sim::space::place_of;

pub const FRONT: &str = "data/ui/descent/front.ui";
pub const HUD: &str = "data/ui/descent/hud.ui";
pub const RESULTS: &str = "data/ui/descent/results.ui";

pub const NEEDS: &[Needs] = &[
    Needs::of(FRONT)
        .texts(&["{DailyBest,FreeBest,Date}"])
        .buttons(&["{Daily,Free,Standings,Home}"]),
    Needs::of(HUD)
        .texts(&[
            "{Coins,Depth,Floor,Best,HeartCount,ShieldCount,Hint,NewFloorWords}",
            "Offer{Name,Description,Terms}",
            "Perk#{Count,Says}",
        ])
        .pictures(&["Perk#Icon"])
        .others(&[
            "{Hearts,LostHearts,Banner,Shields,NewFloor,Offer}",
            "{Perks,Perk#Ping}",
        ]),
    Needs::of(RESULTS)
        .texts(&["{Depth,Best,BestWord,Floor,Coins,Corridor,Spur}"])
        .pictures(&["Held#"])
        .buttons(&["{Retry,Standings,Join,Home}"])
        .others(&["{Died,GaveUp,NewBest,Holding,Bar}"]),
];

pub fn show(panel: &mut Panel, showing: &Showing) -> GameResult {
    let level = DescentLevel::of(showing.graph)?;
    let to_beat = level.state.to_beat.map_or(0, |(_, depth)| depth);
    let is_best = level.depth() > to_beat && counts(showing.run);
    panel.set_text("Depth", format_args!("{} m", level.depth()));
    let best = if is_best { level.depth() } else { to_beat };
    panel.set_text("Best", format_args!("{best} m"));
    panel.set_text("Coins", level.life().coins());
    if panel.file() == HUD {
        return show_hud(panel, showing, level);
    }
    panel.set_visible("NewBest", is_best && to_beat > 0);
    panel.fill_bar("Bar", level.depth() as f32 / best.max(1) as f32);
    show_results(panel, showing, level, to_beat);
    Ok(())
}

fn show_hud(panel: &mut Panel, showing: &Showing, level: &DescentLevel) -> GameResult {
    let (run, settings) = (showing.run, level.settings(showing.graph)?);
    show_hearts(panel, level.life());
    show_perks(panel, run, level.runner(), &level.state.firings, settings);
    panel.set_text("Floor", format_args!("Floor {}", level.floor()));

    let is_fresh = |since: u32| {
        !run.is_over() && run.tick().saturating_sub(since) < ticks_in(*settings.banner_seconds)
    };
    let has_offer = show_offer(panel, showing, level);
    panel.set_visible("Offer", has_offer);
    panel.set_prompt("Hint", &level.hint);
    panel.set_visible("Banner", is_fresh(0) && !has_offer);
    let arrival = level.state.floors_left.last();
    panel.set_visible("NewFloor", arrival.is_some_and(|&it| is_fresh(it)));
    let (floor, pace) = (level.floor(), level.pace_on(level.floor()).factor());
    panel.set_text(
        "NewFloorWords",
        format_args!("Floor {floor} · hazards at ×{pace:.1} speed"),
    );
    Ok(())
}

/// Of the nearest shrine. Gives whether one is near enough.
fn show_offer(panel: &mut Panel, showing: &Showing, level: &DescentLevel) -> bool {
    let offers = level.corridor().laid().iter().flat_map(|it| &it.offers);
    let gaps = offers.filter_map(|it| {
        let place = place_of(showing.graph.try_get_node(it.shrine).ok()?);
        Some(((place - showing.run.focus()).norm(), &it.gift))
    });
    let nearest = gaps.min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, gift)) = nearest.filter(|(gap, _)| *gap <= *level.shrine_sight) else {
        return false;
    };
    let (name, description, terms) = match gift {
        Gift::Perk(id) => {
            let (name, description) = wording(showing, id);
            let held = level.runner().perks();
            let terms = match held
                .last()
                .filter(|_| held.len() >= *level.perk_slots as usize)
            {
                Some(last) => format!("Replaces {}", wording(showing, &last.id).0),
                None => "Step on one to take it".into(),
            };
            (name, description, terms)
        }
        Gift::Heart => {
            let (price, coins) = (level.price_of_a_heart(), level.life().coins());
            let terms = match price.saturating_sub(coins) {
                _ if level.life().hearts() >= *level.most_hearts => "You have all that fit".into(),
                0 => "Step on it to buy it".into(),
                short => format!("Need {short} more"),
            };
            let description = format!("Take one more hit, for {price} of this run's coins.");
            ("Heart".into(), description, terms)
        }
    };
    panel.set_text("OfferName", name);
    panel.set_text("OfferDescription", description);
    panel.set_text("OfferTerms", terms);
    true
}

fn show_results(panel: &mut Panel, showing: &Showing, level: &DescentLevel, to_beat: u32) {
    let (run, depth, has_died) = (showing.run, level.depth(), level.life().outcome().is_some());
    panel.set_visible("Died", has_died);
    panel.set_visible("GaveUp", !has_died);
    panel.set_text("Floor", level.floor());
    let (seed, day) = (run.setup().seed, Day::of_seed(run.setup().seed));
    panel.set_text("BestWord", day.map_or("Best", |_| "Best of the day"));
    let corridor = day.map(|day| format!("The corridor of {}", day.in_short()));
    panel.set_text(
        "Corridor",
        corridor.unwrap_or_else(|| format!("Corridor {}", seed.0)),
    );

    let deepest = (showing.save.part::<Records>()).best(showing.level, None, run.aid());
    let spur = match depth.abs_diff(to_beat) {
        _ if !counts(run) => "This run sets no record and banks nothing.".into(),
        _ if to_beat == 0 => "A flag now marks this depth. Can you pass it?".into(),
        0 => "Level with your flag. One more step would have done it.".into(),
        gap if depth < to_beat => format!("{gap} m short of your flag."),
        gap if deepest > Some(depth) => format!("{gap} m past your flag for the day."),
        gap => format!("{gap} m past your flag, and deeper than ever."),
    };
    panel.set_text("Spur", spur);
    let (held, room) = (level.runner().perks().len(), panel.child_count("Holding"));
    let spare = panel.size("Holding").x * (1.0 - held as f32 / room.max(1) as f32);
    panel.show_children("Holding", held);
    panel.shift("Holding", Vec2::x() * spare / 2.0);
    for (number, perk) in (1..).zip(level.runner().perks()) {
        panel.set_picture(&format!("Held{number}"), run.perks().icon(&perk.id));
    }
}

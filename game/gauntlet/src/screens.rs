//! What Gauntlet's HUD, shop and lab show. The widgets are found by their names in the `.ui` files.

use super::{Firings, GauntletLevel, GauntletSettings, Hero, PX_PER_TILE, medals};
use fyrox::plugin::error::GameResult;
use gauntlet_rules::{Effect, Item, Life, Progress, Refusal, Runner};
use pixel::ui::Panel;
use rules::perk::PerkId;
use rules::run::Outcome;
use rules::tick::{TICKS_PER_SECOND, ticks_in};
use shell::showing::Showing;
use sim::{Run, scripts};
use std::collections::BTreeMap;

pub const HUD: &str = "data/ui/gauntlet/hud.ui";
pub const SHOP: &str = "data/ui/gauntlet/shop.ui";
pub const LAB: &str = "data/ui/gauntlet/lab.ui";

/// The shop's buttons.
pub const ITEMS: [(&str, Item); 2] = [("BuyHeart", Item::Heart), ("BuyBoost", Item::Boost)];

pub fn show(panel: &mut Panel, showing: &Showing) -> GameResult {
    let level = GauntletLevel::of(showing.graph)?;
    let hero = scripts::of::<Hero>(showing.graph, level.hero())?;
    panel.set_text("Bank", showing.save.part::<Progress>().bank);
    match panel.file() {
        HUD => show_hud(panel, showing, level)?,
        SHOP => show_shop(panel, showing, level, hero)?,
        _ => show_lab(panel, showing, hero),
    }
    Ok(())
}

pub fn show_hearts(panel: &mut Panel, life: &Life) {
    // With more hearts than the row has pictures, one picture and a number stand for them.
    let fit = life.full_hearts() as usize <= panel.child_count("Hearts");
    panel.show_children(
        "Hearts",
        if fit {
            life.hearts()
        } else {
            life.hearts().min(1)
        } as usize,
    );
    panel.show_children(
        "LostHearts",
        if fit { life.full_hearts() } else { 1 } as usize,
    );
    panel.set_visible("HeartCount", !fit);
    panel.set_text(
        "HeartCount",
        format_args!("{}/{}", life.hearts(), life.full_hearts()),
    );
}

fn show_hud(panel: &mut Panel, showing: &Showing, level: &GauntletLevel) -> GameResult {
    let (life, settings) = (level.life(), level.settings(showing.graph)?);
    show_hearts(panel, life);
    medals::show_clock(panel, showing, level);
    panel.set_text("Coins", life.coins());

    let saved_best = showing
        .save
        .part::<Progress>()
        .best(showing.level, showing.run.aid());
    let best = if level.passed_flag() {
        saved_best.max(life.furthest())
    } else {
        saved_best
    };
    panel.set_text("Best", format_args!("{}%", best.percent()));
    panel.slide("HeroMarker", level.distance().fraction());
    panel.slide("BestMarker", saved_best.fraction());
    panel.set_visible("BestMarker", saved_best.percent() > 0);
    panel.set_visible("LabRun", showing.run.used_lab());

    panel.set_prompt("Hint", &level.hint);
    let banner_ticks = ticks_in(*settings.banner_seconds);
    panel.set_visible(
        "Banner",
        !showing.run.is_over() && showing.run.tick() < banner_ticks,
    );
    show_perks(
        panel,
        showing.run,
        level.runner(),
        level.firings(),
        settings,
    );
    Ok(())
}

fn show_shop(
    panel: &mut Panel,
    showing: &Showing,
    level: &GauntletLevel,
    hero: &Hero,
) -> GameResult {
    let (life, progress) = (level.life(), showing.save.part::<Progress>());
    let cleared = life.outcome() == Some(Outcome::Cleared);
    panel.set_visible("Cleared", cleared);
    panel.set_visible("Died", life.outcome() == Some(Outcome::Died));
    panel.set_visible("GaveUp", life.outcome().is_none());
    panel.set_visible("NewBest", level.passed_flag() && !cleared);

    let percent = life.furthest().percent();
    let summary = if showing.run.used_lab() {
        format!("Lab run: {percent}% of the way, nothing banked")
    } else if level.has_lent_perks() {
        format!("Trying perks: {percent}% of the way, nothing banked")
    } else {
        let banked = level.settled(showing.run).life().coins();
        let coins = if banked == 1 { "coin" } else { "coins" };
        format!(
            "Run {}: {percent}% of the way, {banked} {coins} banked",
            progress.runs
        )
    };
    panel.set_visible("Stall", progress.has_cleared_a_level());
    panel.set_text("Summary", summary);
    medals::show_in_shop(panel, showing, level);

    let prices = level.settings(showing.graph)?.prices();
    for (button, item) in ITEMS {
        let offer = progress.offer(item, prices);
        panel.set_text(&format!("{button}/Label"), offer.price);
        panel.set_enabled(button, offer.refusal.is_none());
        let why_not = match offer.refusal {
            None => String::new(),
            Some(Refusal::AtTheCap) => "Sold out".into(),
            Some(Refusal::Short(coins)) => format!("Need {coins} more"),
        };
        panel.set_text(&format!("{button}Refusal"), why_not);
    }
    let upgrades = progress.upgrades;
    let speed = hero.speed_with(upgrades.boosts.min(prices.most_boosts)) * PX_PER_TILE;
    panel.set_text(
        "HeartsOwned",
        format_args!(
            "Owned {} · start with {}",
            upgrades.hearts,
            hero.hearts.saturating_add(upgrades.hearts)
        ),
    );
    panel.set_text(
        "BoostsOwned",
        format_args!(
            "Owned {} of {} · {speed:.0} px/s",
            upgrades.boosts, prices.most_boosts
        ),
    );
    panel.set_text(
        "BoostGain",
        format_args!("Walk {:.0} px/s faster.", *hero.boost_speed * PX_PER_TILE),
    );
    Ok(())
}

fn show_lab(panel: &mut Panel, showing: &Showing, hero: &Hero) {
    let switches = showing.run.input().switches;
    let stride = hero.stride(switches);
    let looks = hero.looks_over(stride, switches);
    let (px_per_tick, longest_hop) = (stride * PX_PER_TILE, *hero.longest_hop * PX_PER_TILE);
    panel.set_prompt(
        "Switch1/Label",
        &format!(
            "{{1|LB}}  Speed: {:.0} px/s",
            px_per_tick * TICKS_PER_SECOND as f32
        ),
    );
    let looking = if switches.is_on(Hero::ONE_LOOK) {
        "{2|RB}  One look per tick".into()
    } else {
        format!("{{2|RB}}  Hops of up to {longest_hop:.0} px")
    };
    panel.set_prompt("Switch2/Label", &looking);
    panel.set_text(
        "PerLook",
        format_args!("{:.1} px per look", px_per_tick / looks as f32),
    );
    let noun = if looks == 1 { "look" } else { "looks" };
    panel.set_text(
        "PerTick",
        format_args!("{px_per_tick:.1} px and {looks} {noun} per tick"),
    );
    let tunnels = px_per_tick / looks as f32 > longest_hop + 0.01;
    panel.set_visible("Tunnels", tunnels);
    panel.set_visible("MissesNothing", !tunnels);
}

pub fn show_perks(
    panel: &mut Panel,
    run: &Run,
    runner: &Runner,
    firings: &BTreeMap<PerkId, Firings>,
    settings: &GauntletSettings,
) {
    let perks = run.perks();
    panel.set_visible("Shields", runner.dash().shields() > 0);
    panel.set_text("ShieldCount", runner.dash().shields());
    panel.show_children("Perks", runner.perks().len());
    let ping_ticks = ticks_in(*settings.ping_seconds);
    for (number, perk) in (1..).zip(runner.perks()) {
        let part = |part| format!("Perk{number}{part}");
        panel.set_picture(&part("Icon"), perks.icon(&perk.id));
        panel.set_visible(&part("Count"), perk.me.count > 0);
        panel.set_text(&part("Count"), perk.me.count);

        let is_fresh = |it: &&Firings| run.tick().saturating_sub(it.latest_tick) < ping_ticks;
        let firings = firings.get(&perk.id).filter(is_fresh);
        panel.set_visible(&part("Ping"), firings.is_some());
        let effects = firings.into_iter().flat_map(|it| &it.latest_effects);
        let words = effects.filter_map(|effect| match effect {
            Effect::Rule => Some(perks.catalogue().get(&perk.id)?.asset.name.clone()),
            Effect::Count(_) | Effect::Noted => None,
            _ => Some(effect.to_string()),
        });
        panel.set_text(&part("Says"), words.collect::<Vec<_>>().join(", "));
    }
}

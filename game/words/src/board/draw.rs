//! Filling in the round and the perk screen. The widgets are found by their names.

use super::{advice, preview, tips};
use crate::view::{Counts, DraftTile, Spot, View, draft_tiles, must_pass, say};
use crate::wording::{Tip, capitalised, figure, icon, sort_of};
use crate::{WordsLevel, WordsShow};
use pixel::ui::Panel;
use rules::perk::{Owned, Rarity, Subject};
use shell::showing::Showing;
use sim::perks::Perks;
use sim::scripts::prelude::*;
use words_rules::progress::Progress;
use words_rules::{Game, Library, Phase, RoundKind, Special};

/// Fewer cards than this are no wider.
const WIDEST_CARDS: u64 = 3;

struct Painter<'a> {
    panel: &'a mut Panel,
    view: &'a View,
    game: &'a Game,
    library: &'a Library,
    perks: &'a Perks,
}

pub fn draw(panel: &mut Panel, showing: &Showing) -> GameResult {
    let show = WordsShow::of(showing.graph)?;
    let (view, perks) = (show.view(), showing.run.perks());
    let game = view.shown(crate::game(showing.graph)?);
    let library = &WordsLevel::library(showing.graph, showing.run)?;
    let counts = (view.scoring.as_ref()).map_or_else(|| Counts::of(game), |it| it.counts.clone());
    let mut painter = Painter {
        panel,
        view,
        game,
        library,
        perks,
    };
    painter.heading(&counts);
    painter.perks();
    painter.hand();
    match game.phase {
        Phase::Shop => painter.offers(),
        _ => painter.word(&counts),
    }
    painter.held();

    let speed = show.factor(showing.save.part::<Progress>().speed);
    panel.set_text("Speed/Label", format_args!("Speed ×{speed}"));
    let line = advice::line(view, game);
    panel.set_visible("Advice", line.is_some());
    if let Some((tone, text)) = line {
        say(panel, "Advice", tone, &text);
    }
    tips::tip(view, game, library, perks).show(panel);
    panel.show_focus(view.focus.map(Spot::name).as_deref());
    view.flourishes.draw(panel, show.motion());
    Ok(())
}

impl Painter<'_> {
    /// The pictures to choose from are hidden widgets.
    fn picture(&mut self, name: &str, like: &str) {
        self.panel.set_picture(name, self.panel.picture(like));
    }

    fn heading(&mut self, counts: &Counts) {
        let (round, rounds) = (&counts.round, self.library.tuning.targets.len());
        let number = match self.game.terms.endless {
            Some(_) => format!("Endless round {}", round.number),
            None => format!("Round {} of {rounds}", round.number),
        };
        let (picture, title) = match round.kind {
            RoundKind::Plain => ("PlainRound".into(), number),
            RoundKind::Bonus => ("BonusRound".into(), "Bonus round".into()),
            RoundKind::Twist(twist) => (
                format!("{twist:?}"),
                format!("{number}: {}", twist.wording().0),
            ),
        };
        self.picture("Round/Icon", &picture);
        let panel = &mut *self.panel;
        panel.set_text("Round/Title", title);
        let target = match self.game.phase {
            Phase::Shop => self.game.coming_target(self.library),
            _ => round.target,
        };
        let scoring = self.view.scoring.as_ref();
        let score = scoring.map_or(round.score, |it| it.round_score(self.view.wait));
        panel.set_text(
            "Target/Points",
            format_args!("{} / {}", figure(score), figure(target)),
        );
        panel.set_visible("Target/Fill", score > 0 && score < target);
        panel.set_visible("Target/Full", score > 0 && score >= target);
        panel.fill_bar("Target/Fill", score as f32 / target.max(1) as f32);
        panel.set_text("Lives/Count", counts.lives);
        panel.set_text("Coins/Count", counts.coins);
        panel.set_text("Bag/Count", self.game.table.bag().len());
    }

    fn perks(&mut self) {
        let (game, tuning) = (self.game, &self.library.tuning);
        let slots = tuning.modifier_slots.max(game.modifiers.len());
        self.panel.show_children("Modifiers", slots);
        for slot in 0..slots.min(self.panel.child_count("Modifiers")) {
            let (spot, perk) = (Spot::Modifier(slot as u8), game.modifiers.get(slot));
            self.slot(spot, "Modifier", perk, perk.map_or(0, |perk| perk.me.count));
            let is_silent = perk.is_some() && game.table.is_muted(slot);
            self.panel.set_visible(&spot.part("Silent"), is_silent);
        }
        let slots = tuning.upgrade_slots.max(game.upgrades.len());
        self.panel.show_children("Upgrades", slots);
        for slot in 0..slots.min(self.panel.child_count("Upgrades")) {
            let uses = game.table.upgrade_uses().get(slot).copied().unwrap_or(0);
            self.slot(
                Spot::Upgrade(slot as u8),
                "Upgrade",
                game.upgrades.get(slot),
                uses,
            );
        }
    }

    fn slot(&mut self, spot: Spot, kind: &str, perk: Option<&Owned>, count: u64) {
        let perk = perk.filter(|_| self.view.held != Some(spot));
        let frame = match perk {
            None => "Empty",
            Some(_) if self.view.flourishes.is_pinging(spot) => "Ping",
            Some(_) => "Filled",
        };
        self.picture(&spot.part("Frame"), &format!("{kind}{frame}"));
        let panel = &mut *self.panel;
        panel.set_visible(&spot.part("Icon"), perk.is_some());
        panel.set_visible(&spot.part("Badge"), perk.is_some() && count > 0);
        panel.set_text(&spot.part("Count"), figure(count));
        if let Some(perk) = perk {
            panel.set_picture(&spot.part("Icon"), icon(panel, self.perks, &perk.id));
        }
    }

    fn tile(&mut self, spot: Spot, (tile, letter): DraftTile, is_there: bool) {
        let face = match tile.special {
            _ if !is_there => "Empty".into(),
            Some(special) => format!("{special:?}"),
            None => "Plain".into(),
        };
        self.picture(&spot.part("Face"), &format!("{face}Tile"));
        let panel = &mut *self.panel;
        let sign = letter.map_or("?".into(), |letter| letter.to_string());
        panel.set_text(&spot.part("Letter"), sign);
        let ink = if is_there { "Ink" } else { "Faint" };
        panel.colour_like(&spot.part("Letter"), ink);
        panel.set_visible(&spot.part("Raised"), is_there && tile.bonus > 0);
        let mut read = tile;
        read.letter = letter.unwrap_or(tile.letter);
        // The tooltip has the whole of a larger number.
        let points = self.game.table.rules().points(read).min(99) as usize;
        panel.set_visible(&spot.part("Tens"), is_there && points >= 10);
        panel.set_visible(&spot.part("Ones"), is_there);
        panel.show_frame(&spot.part("Tens"), points / 10, 0);
        panel.show_frame(&spot.part("Ones"), points % 10, 0);
    }

    fn hand(&mut self) {
        let (game, room) = (self.game, self.panel.child_count("Hand"));
        self.panel.show_children("Hand", game.table.hand().len());
        for (slot, &tile) in (0..room as u8).zip(game.table.hand()) {
            let is_picked = game.draft.iter().any(|pick| pick.tile == tile.id);
            let is_barred = matches!(self.view.held, Some(Spot::Upgrade(upgrade)) if !game.fits(self.library, upgrade, slot));
            let letter = (!tile.is(Special::Wild)).then_some(tile.letter);
            self.tile(Spot::Hand(slot), (tile, letter), !is_picked && !is_barred);
        }
    }

    fn word(&mut self, counts: &Counts) {
        let (view, game, scoring) = (self.view, self.game, self.view.scoring.as_ref());
        let spelled = || draft_tiles(game, view.spelled.as_deref());
        let word = scoring.map_or_else(spelled, |scoring| scoring.word.clone());
        preview::draw(
            self.panel,
            game,
            if scoring.is_none() { &word } else { &[] },
            view.spelled.is_some(),
        );
        self.panel.show_children("Word", word.len());
        for (index, tile) in (0..self.panel.child_count("Word") as u8).zip(word) {
            self.tile(Spot::Word(index), tile, true);
        }

        let (panel, round) = (&mut *self.panel, &counts.round);
        let verdict = scoring.and_then(|scoring| scoring.verdict.as_ref());
        panel.set_visible(
            "Score",
            scoring.is_some_and(|it| !it.word.is_empty()) && verdict.is_none(),
        );
        panel.set_text("ScoreText", figure(scoring.map_or(0, |it| it.running)));
        panel.set_visible("Verdict", verdict.is_some());
        if let Some(((tone, heading), line)) = verdict {
            say(panel, "Verdict", *tone, heading);
            panel.set_text("VerdictLine", line);
        }
        let words = game.table.round_words().iter().rev().take(3).rev();
        let words = words.map(|it| format!("{} {}", it.word.to_uppercase(), figure(it.score)));
        panel.set_text("Played", words.collect::<Vec<_>>().join(" · "));
        panel.set_visible("Played", scoring.is_none());

        let is_free = scoring.is_none() && game.refreshable().1;
        panel.set_text("Play/Count", round.plays);
        match is_free {
            true => panel.set_text("Refresh/Count", "free"),
            false => panel.set_text("Refresh/Count", round.refreshes),
        }
        panel.set_text(
            "Refresh/Label",
            if must_pass(game) { "Pass" } else { "Refresh" },
        );
        panel.set_visible("Refresh/Count", !must_pass(game));
        panel.set_enabled("Clear", !game.draft.is_empty() && scoring.is_none());
        panel.set_enabled("Play", view.spelled.is_some() && scoring.is_none());
    }

    fn offers(&mut self) {
        let (panel, game, library) = (&mut *self.panel, self.game, self.library);
        let coins = game.table.coins();
        let priced = |price| {
            if price == 0 {
                "free".into()
            } else {
                figure(price)
            }
        };
        panel.show_children("Offers", game.offers.len());
        let places = game
            .table
            .rules()
            .offers
            .max(WIDEST_CARDS)
            .max(game.offers.len() as u64);
        let width = (panel.size("OfferRow").x / places as f32).floor();
        for (offer, id) in (0..panel.child_count("Offers") as u8).zip(&game.offers) {
            let (spot, entry) = (Spot::Offer(offer), library.perks.get(id));
            panel.set_width(&spot.name(), width);
            for rarity in [Rarity::Common, Rarity::Uncommon, Rarity::Rare] {
                let own = entry.map_or(Rarity::Common, |entry| entry.asset.rarity);
                panel.set_visible(&spot.part(&format!("{rarity:?}")), rarity == own);
            }
            let tip = Tip::of_perk(self.perks, id);
            panel.set_picture(&spot.part("Icon"), icon(panel, self.perks, id));
            panel.set_text(&spot.part("Name"), tip.title);
            panel.set_text(&spot.part("Text"), tip.text);
            let sort = entry.map(|entry| match places > WIDEST_CARDS {
                true => capitalised(entry.kind.name),
                false => sort_of(entry),
            });
            panel.set_text(&spot.part("Sort"), sort.unwrap_or_default());
            let price = game.price(library, id);
            panel.set_text(&spot.part("Price"), priced(price));
            panel.set_visible(&spot.part("Coin"), price > 0);
            panel.set_visible(&spot.part("Price"), price > 0);
            panel.set_visible(&spot.part("Free"), price == 0);
            let ink = if price <= coins { "Ink" } else { "RedInk" };
            panel.colour_like(&spot.part("Price"), ink);
        }
        panel.set_text("Reroll/Count", priced(game.reroll_price()));
        panel.set_enabled("Reroll", game.reroll_price() <= coins);
        panel.set_enabled(
            "Sell",
            !game.modifiers.is_empty() || !game.upgrades.is_empty(),
        );
        let label = match (self.view.held, self.held_perk()) {
            (Some(Spot::Upgrade(_)), _) => "Scrap".into(),
            (_, Some(perk)) => format!("Sell +{}", game.sale_price(library, &perk.id)),
            _ => "Sell".into(),
        };
        self.panel.set_text("Sell/Label", label);
    }

    fn held_perk(&self) -> Option<&Owned> {
        match self.view.held? {
            Spot::Modifier(slot) => self.game.modifiers.get(usize::from(slot)),
            Spot::Upgrade(slot) => self.game.upgrades.get(usize::from(slot)),
            _ => None,
        }
    }

    /// It hangs from the mouse, or over the focus.
    fn held(&mut self) {
        let picture = (self.held_perk()).map(|perk| icon(self.panel, self.perks, &perk.id));
        let over_focus = || {
            let bounds = self.panel.bounds(&self.view.focus?.name())?;
            Some(bounds.center() - Vec2::y() * bounds.h() / 2.0)
        };
        let shown = picture.zip(self.view.pointer.or_else(over_focus));
        self.panel.set_visible("Held", shown.is_some());
        if let Some((picture, place)) = shown {
            self.panel.set_picture("Held", picture);
            self.panel.centre("Held", place);
        }
    }
}

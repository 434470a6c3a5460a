//! What the tooltip says about each thing.

use crate::view::{Spot, View, draft_tiles, must_pass};
use crate::wording::{Tip, counted, figure};
use rules::perk::Subject;
use rules::seating::Device;
use sim::perks::Perks;
use words_rules::{Game, Letter, Library, Phase, RoundKind, Rules, Special, Tile};

pub fn tip(view: &View, game: &Game, library: &Library, perks: &Perks) -> Tip {
    let about = |spot| of_spot(spot, view, game, library, perks);
    // The mouse that has just played a word still lies on the button.
    let tip = (view
        .focus
        .filter(|&spot| spot != Spot::Play || view.scoring.is_none()))
    .and_then(about)
    .or_else(|| view.held.and_then(about));
    tip.unwrap_or_else(|| match game.phase {
        _ if view.scoring.is_some() => Tip::new(
            "Scoring",
            "First each letter, then the length, then each modifier from the left.\nPress anything to speed it up, and again to skip it.",
        ),
        Phase::Shop => of_round(game, library).and("comes next"),
        _ if view.is_watched => of_round(game, library),
        _ if view.device == Device::Touch => Tip::new(
            "Touch",
            "Tap tiles to spell a word, and then Play. Tap a tile again to take it back.\nTap a modifier, the round or the bag to read about it.",
        ),
        _ if view.device.is_keys() => Tip::new(
            "Keys",
            "Letters spell · Enter plays · Backspace takes back · Delete clears\nF5 refreshes · Arrows or the mouse reach the rest · Esc pauses",
        ),
        _ => Tip::new("Buttons", "A picks · X plays · B takes back · Y refreshes · Start pauses"),
    })
}

fn of_spot(spot: Spot, view: &View, game: &Game, library: &Library, perks: &Perks) -> Option<Tip> {
    let (table, rules) = (&game.table, game.table.rules());
    Some(match spot {
        Spot::Hand(slot) => {
            let tip = of_tile(*table.hand().get(usize::from(slot))?, rules);
            match !view.device.is_pad() || game.phase != Phase::Round || view.held.is_some() {
                true => tip,
                false => tip.and("A picks · X plays · B takes back · Y refreshes"),
            }
        }
        Spot::Word(index) => of_tile(draft_tiles(game, None).get(usize::from(index))?.0, rules),
        Spot::Modifier(slot) => {
            let Some(perk) = game.modifiers.get(usize::from(slot)) else {
                let text = "A modifier stays for the run. They act from left to right, so their order matters.";
                return Some(Tip::new("Free modifier slot", text));
            };
            let price = game.sale_price(library, &perk.id);
            let asides = [
                (perk.me.count > 0).then(|| format!("now {}", figure(perk.me.count))),
                table.is_muted(slot.into()).then(|| "silent".into()),
                (game.phase == Phase::Shop).then(|| format!("sells for {price}")),
            ];
            (asides.into_iter().flatten()).fold(Tip::of_perk(perks, &perk.id), Tip::and)
        }
        Spot::Upgrade(slot) => {
            let slot = usize::from(slot);
            match game.upgrades.get(slot).zip(table.upgrade_uses().get(slot)) {
                Some((perk, &uses)) => Tip::of_perk(perks, &perk.id).and(counted(uses, "use")),
                None => Tip::new(
                    "Free upgrade slot",
                    "An upgrade is dragged onto a tile, and changes it for good.",
                ),
            }
        }
        Spot::Offer(offer) => {
            let id = game.offers.get(usize::from(offer))?;
            let tip = Tip::of_perk(perks, id);
            match game.price(library, id).saturating_sub(table.coins()) {
                0 => tip,
                short => tip.and(format!("need {} more", figure(short))),
            }
        }
        Spot::Play => Tip::new(
            "Play",
            "Scores the word, and uses one of this round's plays.\nA refused word costs nothing.",
        )
        .and("{Enter|X|}"),
        Spot::Refresh if must_pass(game) => Tip::new(
            "Pass",
            "You have no refreshes left. Passing swaps the whole hand, but uses a play.",
        )
        .and("{F5|Y|}"),
        Spot::Refresh => Tip::new(
            "Refresh",
            "Swaps the tiles on the scroll for new ones, or the whole hand if the scroll is empty.",
        )
        .and("{F5|Y|}"),
        Spot::Clear => Tip::new("Clear", "Takes every tile off the scroll."),
        Spot::Sell => Tip::new(
            "Sell",
            "Put a modifier down here to sell it, or an upgrade to scrap it.",
        ),
        Spot::Reroll => {
            Tip::new("Reroll", "Deals other perks. Each time costs a coin more.").and("{F5|Y|}")
        }
        Spot::NextRound => of_round(game, library).and("comes next"),
        Spot::Speed => Tip::new("Speed", "How fast scoring is played out.").and("{F2|RB|}"),
        Spot::Pause => Tip::new(
            "Pause",
            "The run is saved after every move, so you can leave at any time.",
        )
        .and("{Esc|Start|}"),
        Spot::Round | Spot::Target => of_round(game, library),
        Spot::Lives => Tip::new(
            "Lives",
            "A missed target costs one, and that round is played again. The run ends with the last.",
        ),
        Spot::Coins => {
            let (won, spare) = (counted(rules.round_coins, "coin"), rules.spare_play_coins);
            let text = format!(
                "They buy perks and rerolls. A round that is won pays {won}, and {spare} for each play that is left."
            );
            Tip::new("Coins", text)
        }
        Spot::Bag => of_bag(game),
    })
}

fn of_tile(tile: Tile, rules: &Rules) -> Tip {
    let text = match tile.special {
        None => "A plain tile.".into(),
        Some(Special::Gold) => format!("Earns {} when it is scored.", counted(rules.gold_coins, "coin")),
        Some(Special::Emerald) => format!("Its points count ×{}.", rules.emerald_factor),
        Some(Special::Ruby) if rules.rubies_anywhere => format!("A word that has it scores ×{}.", rules.ruby_factor),
        Some(Special::Ruby) => format!("A word that ends in it scores ×{}.", rules.ruby_factor),
        Some(Special::Glass) => match (rules.glass_factor, rules.glass_odds) {
            (factor, 0) => format!("Its points count ×{factor}."),
            (factor, odds) => format!("Its points count ×{factor}, but it shatters for good 1 time in {odds}."),
        },
        Some(Special::Wild) => "Stands for any letter. Type one that you lack, or pick it and it becomes whatever makes a word.".into(),
    };
    let title = match tile.special {
        None => format!("Letter {}", tile.letter),
        Some(Special::Wild) => "Wild tile".into(),
        Some(special) => format!("{special:?} {}", tile.letter),
    };
    let tip = Tip::new(title, text).and(counted(rules.points(tile), "point"));
    match tile.bonus {
        0 => tip,
        bonus => tip.and(format!("raised by {bonus}")),
    }
}

fn of_round(game: &Game, library: &Library) -> Tip {
    let (round, rules) = (game.table.round(), game.table.rules());
    let target = match game.phase {
        Phase::Shop => game.coming_target(library),
        _ => round.target,
    };
    let (title, points) = (format!("Round {}", round.number), counted(target, "point"));
    let aim = format!("Reach {points} before your plays run out, or lose a life.");
    match round.kind {
        RoundKind::Plain => Tip::new(title, aim),
        RoundKind::Twist(twist) => {
            let (name, text) = twist.wording();
            let text = if rules.has_twists {
                text
            } else {
                "Its twist has no effect."
            };
            Tip::new(format!("{title}: {name}"), format!("{text}\n{aim}"))
        }
        RoundKind::Bonus => {
            let coins = counted(rules.bonus_coins, "coin");
            let text = format!(
                "It cannot be lost. It pays {coins} for {points}, and in proportion up to three times that."
            );
            Tip::new("Bonus round", text)
        }
    }
}

/// It does not give the order away.
fn of_bag(game: &Game) -> Tip {
    let bag = game.table.bag();
    let face = |tile: &Tile| (!tile.is(Special::Wild)).then_some(tile.letter);
    let faces = Letter::all().map(Some).chain([None]).filter_map(|letter| {
        let count = bag.iter().filter(|tile| face(tile) == letter).count();
        let sign = letter.map_or("?".into(), |letter| letter.to_string());
        (count > 0).then(|| format!("{sign}×{count}"))
    });
    let (left, all) = (bag.len(), game.table.tiles().count());
    Tip::new("Bag", faces.collect::<Vec<_>>().join("  "))
        .and(format!("{left} of {all} tiles to draw"))
}

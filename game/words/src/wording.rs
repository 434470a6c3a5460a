//! Figures, names and the tooltip, as every screen has them.

use fyrox::resource::texture::TextureResource;
use pixel::ui::Panel;
use rules::perk::{Entry, PerkId};
use sim::perks::Perks;
use words_rules::{Changes, Game, Library, Phase, Played, Terms};

/// In at most seven signs.
pub fn figure(points: u64) -> String {
    let units = [(1e12, 'T'), (1e9, 'B'), (1e6, 'M')];
    match units.into_iter().find(|&(unit, _)| points as f64 >= unit) {
        Some((unit, sign)) => format!("{}{sign}", (points as f64 * 100.0 / unit).floor() / 100.0),
        None => points.to_string(),
    }
}

pub fn counted(count: u64, thing: &str) -> String {
    format!(
        "{} {thing}{}",
        figure(count),
        if count == 1 { "" } else { "s" }
    )
}

pub fn perk_name(library: &Library, id: &PerkId) -> String {
    (library.perks.get(id)).map_or_else(|| id.to_string(), |entry| entry.asset.name.clone())
}

/// Such as "Rare gift".
pub fn sort_of(entry: &Entry) -> String {
    format!("{:?} {}", entry.asset.rarity, entry.kind.title)
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Such as "Targets ×1.2 · 1 fewer life". `None` if nothing changes.
pub fn changes_in_words(changes: &Changes) -> Option<String> {
    Some(capitalised(&changes.wording().join(" · "))).filter(|text| !text.is_empty())
}

/// Whatever is not as usual, such as "Poet" and "Joker's Bag".
pub fn terms_in_words(terms: &Terms) -> Vec<String> {
    let day = (terms.day).map(|day| format!("Daily run of {}", day.in_short()));
    let labels = [&terms.rung, &terms.bag].into_iter().flatten();
    Vec::from_iter(day.into_iter().chain(labels.map(|it| it.name.clone())))
}

/// Its terms, and then `rest`.
pub fn after_terms(game: &Game, rest: String) -> String {
    [terms_in_words(&game.terms), vec![rest]]
        .concat()
        .join(" · ")
}

pub fn describe(game: &Game) -> String {
    after_terms(game, whereabouts(game))
}

/// Such as "Round 4 · 2 lives · 310 points".
pub fn whereabouts(game: &Game) -> String {
    let (table, points) = (&game.table, game.table.tally().points);
    format!(
        "{} {} · {} {} · {}",
        if game.phase == Phase::Shop {
            "Before round"
        } else {
            "Round"
        },
        table.round().number,
        table.lives(),
        if table.lives() == 1 { "life" } else { "lives" },
        counted(points, "point")
    )
}

pub fn word_and_score(played: Option<&Played>) -> String {
    played.map_or("none".into(), |played| {
        format!("{} {}", played.word.to_uppercase(), figure(played.score))
    })
}

pub fn icon(panel: &Panel, perks: &Perks, id: &PerkId) -> Option<TextureResource> {
    perks.icon(id).or_else(|| panel.picture("UnknownIcon"))
}

#[derive(Default)]
pub struct Tip {
    pub title: String,
    /// Beside the title. It may name a key and a button, as in `{Enter|X}`.
    pub aside: String,
    pub text: String,
}

impl Tip {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            aside: String::new(),
            text: text.into(),
        }
    }

    pub fn of_perk(perks: &Perks, id: &PerkId) -> Self {
        match perks.catalogue().get(id) {
            Some(entry) => {
                Self::new(&entry.asset.name, entry.asset.described()).and(sort_of(entry))
            }
            None => Self::new(id.to_string(), "Its file is missing, so it does nothing."),
        }
    }

    #[must_use]
    pub fn and(mut self, aside: impl AsRef<str>) -> Self {
        if !self.aside.is_empty() {
            self.aside += " · ";
        }
        self.aside += aside.as_ref();
        self
    }

    pub fn show(&self, panel: &mut Panel) {
        panel.set_text("TipTitle", &self.title);
        panel.set_prompt("TipAside", &self.aside);
        panel.set_text("TipText", &self.text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_figure_is_cut_short_and_never_rounded_up() {
        let figures = [999_999, 1_000_000, 1_239_999, rules::perk::MOST_POINTS].map(figure);
        assert_eq!(figures, ["999999", "1M", "1.23M", "999.99T"]);
    }
}

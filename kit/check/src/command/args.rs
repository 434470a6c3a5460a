//! Options that several commands share.

use chrono::NaiveDate;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rules::party::{Difficulty, PartySize};
use rules::perk::PerkId;
use rules::seed::Seed;

#[derive(Clone, Debug, Args)]
pub struct SeedArgs {
    /// The seed [default: 0, or today's in a daily mode]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take the seed from a date
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with = "seed")]
    date: Option<NaiveDate>,
}

impl SeedArgs {
    pub fn given(&self) -> Option<Seed> {
        self.seed.map(Seed).or(self.date.map(rules::day::seed_of))
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct PartyArgs {
    /// How many play, in a mode for a party [default: 1]
    #[arg(long, value_name = "1..4", value_parser = party_size)]
    pub players: Option<PartySize>,
    /// In a mode that has several [default: normal]
    #[arg(long, value_parser = difficulty())]
    pub difficulty: Option<Difficulty>,
}

fn party_size(text: &str) -> Result<PartySize, &'static str> {
    PartySize::try_from(text.parse().unwrap_or(0))
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name)).map(|name| {
        let named = Difficulty::ALL.into_iter().find(|it| it.name() == name);
        named.unwrap_or_default()
    })
}

/// The `value_parser` of a `--perks` option.
pub fn perk_id(text: &str) -> Result<PerkId, &'static str> {
    let id = Some(text.trim()).filter(|id| !id.is_empty());
    id.map(PerkId::from)
        .ok_or("give perks' ids with commas between them; `keepsake perks` lists them")
}

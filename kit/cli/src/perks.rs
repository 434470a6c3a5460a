//! `keepsake perks`.

use anyhow::ensure;
use check::command::{Console, Verdict};
use rules::perk::{PerkId, Rarity};
use serde::Serialize;
use std::cmp::Reverse;

#[derive(Serialize)]
struct Listed<'a> {
    id: &'a PerkId,
    kind: &'static str,
    rarity: Rarity,
    description: String,
    name: &'a str,
    mode: &'static str,
}

/// A broken asset is named, and hides no other.
pub fn list(console: Console) -> anyhow::Result<Verdict> {
    let (catalogue, problems) = console.read_perks();
    let mut perks: Vec<_> = catalogue.iter().collect();
    // Kind by kind, and the mode with the most first.
    let scripts = console.lineup.roster.perk_scripts();
    perks.sort_by_cached_key(|(_, perk)| {
        let of_mode = scripts.iter().filter(|it| it.kind.mode == perk.kind.mode);
        (
            Reverse(of_mode.count()),
            scripts.iter().position(|it| it.kind == perk.kind),
        )
    });
    let listed = perks.into_iter().map(|(id, perk)| Listed {
        id,
        kind: perk.kind.name,
        rarity: perk.asset.rarity,
        description: perk.asset.described(),
        name: &perk.asset.name,
        mode: perk.kind.mode,
    });
    let listed: Vec<_> = listed.collect();
    let lines = listed.iter().map(|perk| {
        let rarity = format!("{:?}", perk.rarity).to_lowercase();
        format!(
            "{:<18} {:<8} {:<8} {rarity:<8} {}: {}\n",
            perk.id, perk.mode, perk.kind, perk.name, perk.description
        )
    });
    let lines: String = lines.collect();
    console
        .output
        .print(&listed, format_args!("{lines}{} perks.", listed.len()));
    for problem in &problems {
        eprintln!("keepsake: {problem}");
    }
    ensure!(problems.is_empty(), "the list leaves out what is broken");
    Ok(Verdict::Holds)
}

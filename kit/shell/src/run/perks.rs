//! Keeping a run's perks up to date with their assets and scripts.

use crate::host::SharedFileNews;
use crate::request::Request;
use fyrox::core::log::Log;
use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use rules::perk::{PERK_EXTENSION, PerkId};
use sim::Run;
use sim::mode::Mode;
use sim::perks::Perks;

/// Gives a run those of `ids` that are for its mode, which makes it a tuned one. Gives their names.
pub fn grant(mode: &dyn Mode, graph: &mut Graph, ids: &[PerkId]) -> Result<Vec<String>, GameError> {
    let Some(perked) = mode.perked() else {
        return Ok(Vec::new());
    };
    Run::with(graph, |graph, run| {
        // Read even with none to give, or a perk that is made during the run would not count as new.
        let (catalogue, mut names) = (run.perks().catalogue(), Vec::new());
        for id in ids {
            let perk = catalogue.get(id);
            if let Some(perk) = perk.filter(|perk| perk.kind.mode == mode.name()) {
                run.mark_tuned();
                perked.grant(graph, run, id)?;
                Log::info(format!("Granted: {id}"));
                names.push(perk.asset.name.clone());
            }
        }
        Ok(names)
    })
}

/// Reads the perks again, under a player's run if one is `going_on`. A perk that has just been
/// made goes straight to the player, to be tried.
pub fn renew(
    perks: &Perks,
    news: &SharedFileNews,
    going_on: Option<(&dyn Mode, &mut Graph)>,
) -> Result<Option<Request>, GameError> {
    let changes = perks.read_again();
    news.lock()
        .note_all_whole(PERK_EXTENSION, &perks.problems());
    perks.read_icons_again();
    let mut names = Vec::new();
    if let Some((mode, graph)) = going_on
        && changes.affect_play
        && mode.perked().is_some()
    {
        Run::of_mut(graph)?.mark_tuned();
        names = grant(mode, graph, &changes.added)?;
    }
    Log::info("Reloaded: the perks");
    Ok((!names.is_empty()).then(|| Request::Aside(format!("New perk: {}.", names.join(", ")))))
}

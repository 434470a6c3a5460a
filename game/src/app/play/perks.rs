//! Keeping a run's perks up to date with their assets and scripts.

use crate::app::App;
use crate::app::menus::toast::Tone;
use crate::mode::Mode;
use crate::sim::Run;
use fyrox::core::log::Log;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::graph::Graph;
use rules::perk::{PERK_EXTENSION, PerkId};

/// Gives a run those of `ids` that are for its mode, which makes it a tuned one. Gives their names.
pub fn grant(mode: &dyn Mode, graph: &mut Graph, ids: &[PerkId]) -> Result<Vec<String>, GameError> {
    if mode.perk_kinds().is_empty() {
        return Ok(Vec::new());
    }
    Run::with(graph, |graph, run| {
        // Read even with none to give, or a perk that is made during the run would not count as new.
        let (catalogue, mut names) = (run.perks().catalogue(), Vec::new());
        for id in ids {
            let perk = catalogue.get(id);
            if let Some(perk) = perk.filter(|perk| mode.perk_kinds().contains(&perk.kind)) {
                run.mark_tuned();
                mode.grant(graph, run, id)?;
                Log::info(format!("Granted: {id}"));
                names.push(perk.asset.name.clone());
            }
        }
        Ok(names)
    })
}

impl App<'_, '_, '_> {
    /// A replay plays on with the perks that it began with.
    pub fn follow_perks(&mut self) -> GameResult {
        if !self.is_watching() && std::mem::take(&mut self.services.news.lock().concerns_perks) {
            self.renew_perks()?;
        }
        // Each time, because the perks are first read whenever a mode asks for them.
        for problem in self.state.perks.problems() {
            self.services.news.lock().note_broken(problem);
        }
        Ok(())
    }

    /// A perk that has just been made goes straight to the player, to be tried.
    pub fn renew_perks(&mut self) -> GameResult {
        let changes = self.state.perks.read_again();
        let broken = self.state.perks.problems();
        (self.services.news.lock()).note_all_whole(PERK_EXTENSION, &broken);
        self.state.perks.read_icons_again();
        if let Some(session) = &self.state.session
            && changes.affect_play
            && !(session.is_over() || session.is_watched())
            && !session.mode()?.perk_kinds().is_empty()
        {
            let scene = self.context.scenes.try_get_mut(self.state.stage.scene)?;
            Run::of_mut(&mut scene.graph)?.mark_tuned();
            let names = grant(session.mode()?, &mut scene.graph, &changes.added)?;
            if !names.is_empty() {
                let text = format!("New perk: {}.", names.join(", "));
                self.services.toast.push(Tone::Aside, text);
            }
        }
        Log::info("Reloaded: the perks");
        Ok(())
    }
}

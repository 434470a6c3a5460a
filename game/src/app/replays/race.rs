//! Racing a replay's ghost. It lives in the effects' scene, so it cannot affect the run.

use crate::app::App;
use crate::app::play::session::Pilot;
use crate::recorded::place_of_spot;
use crate::scripts::instantiate_under;
use crate::sim::{self, Level, LevelSource, Run};
use crate::space::move_to;
use crate::ui::Panel;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::scene::node::Node;
use rules::input::Seat;
use rules::replay::{Replay, Split};
use rules::run::Setup;
use rules::tick::{TICKS_PER_SECOND, as_exact_clock};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

pub const PANEL: &str = "data/ui/race.ui";
/// The panel covers part of the level, so it shows only after the start and each split.
const SHOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
const GHOST: &str = "data/prefabs/ghost.rgs";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Race {
    replay: Box<Replay>,
    /// Read again for each try, because a new best takes the old one's place.
    file: Option<PathBuf>,
    /// Whether the run on stage is one that it can be compared with.
    is_on: bool,
}

/// For each seat, in the effects' scene.
pub type Ghosts = [Handle<Node>; Seat::ALL.len()];

/// How the latest split that both have compares, such as "Fight -0:02.30".
fn lead(own: &[Split], ghost: &[Split]) -> Option<(String, bool)> {
    let last = own.last()?;
    let earlier = own.iter().filter(|it| it.name == last.name).count() - 1;
    let theirs = ghost
        .iter()
        .filter(|it| it.name == last.name)
        .nth(earlier)?;
    let is_ahead = last.ticks <= theirs.ticks;
    let gap = as_exact_clock(last.ticks.abs_diff(theirs.ticks));
    Some((
        format!("{} {}{gap}", last.name, if is_ahead { '-' } else { '+' }),
        is_ahead,
    ))
}

impl App<'_, '_, '_> {
    pub fn race_card(&mut self) -> GameResult {
        let Some(card) = self.state.card.clone() else {
            return Ok(());
        };
        self.end_run()?;
        let source = (&*card.replay).into();
        self.state.chosen = None;
        self.state.race = Some(Race {
            replay: card.replay,
            file: card.file,
            is_on: false,
        });
        self.start_run(source, Pilot::Player)
    }

    /// Gives what a player's run starts with, which a race may change.
    pub fn line_up_race(&mut self, level: &Level, mut setup: Setup) -> Setup {
        let Some(race) = &mut self.state.race else {
            return setup;
        };
        let again = race
            .file
            .as_deref()
            .and_then(|file| Replay::read(file).ok());
        let is_of_level = |replay: &Replay| LevelSource::from(replay).file() == level.file;
        if let Some(replay) = again.filter(is_of_level) {
            *race.replay = replay;
        }
        let is_its_level = is_of_level(&race.replay);
        if is_its_level && self.state.chosen.is_none() {
            setup = level.mode.race_setup(setup, &race.replay.setup);
        }
        race.is_on = is_its_level
            && setup.seed == race.replay.setup.seed
            && level.mode.terms(&setup).is_some();
        setup
    }

    pub fn race(&self) -> Option<&Race> {
        (self.state.race.as_ref()).filter(|race| race.is_on && !self.is_watching())
    }

    /// After each tick. A ghost in another room is not shown.
    pub fn move_ghosts(&mut self) -> GameResult {
        let Some((race, session)) = self.race().zip(self.state.session.as_ref()) else {
            return Ok(());
        };
        let graph = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
        let run = Run::of(graph)?;
        let stage = session.mode()?.pose(graph, run).map(|own| own.stage);
        let pose = race.replay.ghost().and_then(|path| path.at(run.tick()));
        let pose = pose
            .filter(|pose| Some(pose.stage) == stage)
            .unwrap_or_default();

        let effects = &mut self
            .context
            .scenes
            .try_get_mut(self.state.stage.effects)?
            .graph;
        for (ghost, spot) in self.state.stage.ghosts.iter_mut().zip(pose.heroes) {
            if ghost.is_none() && spot.is_some() {
                let prefab = self.services.assets.prefab(GHOST.as_ref())?;
                *ghost =
                    instantiate_under(effects, &prefab, effects.get_root()).unwrap_or_default();
            }
            let Ok(node) = effects.try_get_node_mut(*ghost) else {
                continue;
            };
            node.set_visibility(spot.is_some());
            if let Some(spot) = spot {
                move_to(effects, *ghost, place_of_spot(spot));
            }
            effects.update_hierarchical_data_for_descendants(*ghost);
        }
        Ok(())
    }

    pub fn show_race(&self, panel: &mut Panel) -> GameResult {
        let Some((race, session)) = self.race().zip(self.state.session.as_ref()) else {
            return Ok(());
        };
        let graph = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
        panel.set_text("Ghost", super::card::outcome(&race.replay));
        let splits = sim::splits(graph, session.mode()?)?;
        let since = Run::of(graph)?
            .tick()
            .saturating_sub(splits.last().map_or(0, |it| it.ticks));
        panel.set_visible("Race", since < SHOWN_TICKS);
        let lead = lead(&splits, race.replay.splits());
        panel.set_visible("Lead", lead.is_some());
        if let Some((words, is_ahead)) = lead {
            for (name, is_shown) in [("Ahead", is_ahead), ("Behind", !is_ahead)] {
                panel.set_visible(name, is_shown);
                panel.set_text(name, &words);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_fight_is_compared_with_the_ghosts_second() {
        let splits = |list: &[(&str, u32)]| -> Vec<_> {
            let split = |&(name, ticks): &(&str, u32)| Split {
                name: name.into(),
                ticks,
            };
            list.iter().map(split).collect()
        };
        let ghost = splits(&[("Fight", 60), ("Fight", 600)]);
        let lead = |own| lead(&splits(own), &ghost);
        assert_eq!(
            lead(&[("Fight", 90)]),
            Some(("Fight +0:00.50".into(), false))
        );
        assert_eq!(
            lead(&[("Fight", 90), ("Side room", 99), ("Fight", 480)]),
            Some(("Fight -0:02.00".into(), true))
        );
        assert_eq!(lead(&[("Side room", 5)]), None);
    }
}

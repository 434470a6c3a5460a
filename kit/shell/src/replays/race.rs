//! Racing a replay's ghost. It lives in the effects' scene, so it cannot affect the run.

use super::card::{self, Card};
use crate::lineup::Lineup;
use crate::run::session::Current;
use crate::run::stage::Stage;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::scene::SceneContainer;
use pixel::ui::Panel;
use rules::replay::{Pose, Replay, Split};
use rules::run::Setup;
use rules::tick::{TICKS_PER_SECOND, as_exact_clock};
use serde::{Deserialize, Serialize};
use sim::assets::Assets;
use sim::recorded::place_of_spot;
use sim::scripts::instantiate_under;
use sim::space::move_to;
use sim::{Level, LevelSource};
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

impl Race {
    pub fn against(card: &Card) -> Self {
        Self {
            replay: card.replay.clone(),
            file: card.file.clone(),
            is_on: false,
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Gives what a player's run starts with, which a race may change unless it `is_chosen`.
    pub fn line_up(&mut self, level: &Level, mut setup: Setup, is_chosen: bool) -> Setup {
        let again = (self.file.as_deref()).and_then(|file| Replay::read(file).ok());
        let is_of_level = |replay: &Replay| match replay.pack().zip(level.pack.as_ref()) {
            Some((its, own)) => its.record_id() == own.record_id(),
            None => LevelSource::from(replay).file() == level.file,
        };
        if let Some(replay) = again.filter(is_of_level) {
            *self.replay = replay;
        }
        let (is_its_level, mode) = (is_of_level(&self.replay), level.mode.recorded());
        if is_its_level && !is_chosen {
            setup = mode.race_setup(setup, &self.replay.setup);
        }
        self.is_on =
            is_its_level && setup.seed == self.replay.setup.seed && mode.terms(&setup).is_some();
        setup
    }

    /// Where its ghosts are now. One in another room is not shown.
    pub fn pose(&self, now: Current) -> Pose {
        let stage = (now.mode.recorded().pose(now.graph, now.run)).map(|own| own.stage);
        let pose = self.replay.ghost().and_then(|path| path.at(now.run.tick()));
        (pose.filter(|pose| Some(pose.stage) == stage)).unwrap_or_default()
    }

    pub fn show(&self, lineup: Lineup, panel: &mut Panel, now: Current) -> GameResult {
        panel.set_text("Ghost", card::outcome(lineup, &self.replay));
        let splits = sim::splits(now.graph, now.mode)?;
        let since = (now.run.tick()).saturating_sub(splits.last().map_or(0, |it| it.ticks));
        panel.set_visible("Race", since < SHOWN_TICKS);
        let lead = lead(&splits, self.replay.splits());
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

/// After each tick. A ghost whose prefab is still loading comes a tick later.
pub fn move_ghosts(
    stage: &mut Stage,
    scenes: &mut SceneContainer,
    assets: &Assets,
    pose: Pose,
) -> GameResult {
    let effects = &mut stage.effects_mut(scenes)?.graph;
    for (ghost, spot) in stage.ghosts.iter_mut().zip(pose.heroes) {
        if ghost.is_none()
            && spot.is_some()
            && let Ok(prefab) = assets.attempt(|| assets.prefab(GHOST.as_ref()))
        {
            *ghost = instantiate_under(effects, &prefab?, effects.get_root()).unwrap_or_default();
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

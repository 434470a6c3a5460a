//! Bringing enemies and hearts into a fight.

use crate::enemy::Enemy;
use crate::kit::FightKit;
use crate::nodes::put;
use dungeon_stage::{Gait, height};
use sim::scripts::prelude::*;
use sim::{Run, scripts};

impl FightKit {
    /// Opens a portal on the floor that is nearest to a place.
    pub(super) fn send(
        &mut self,
        graph: &mut Graph,
        run: &mut Run,
        fight: Handle<Node>,
        (prefab, place): (&Option<ModelResource>, Vec2),
        is_summoned: bool,
    ) -> Result<Handle<Node>, GameError> {
        let place = self.arena().nearest(place, Gait::Walk);
        let place = place.ok_or_else(|| GameError::str("the room has no floor to fight on"))?;
        let (node, floor) = (
            put(graph, prefab, fight, place, "Enemy")?,
            self.arena().floor(place),
        );
        height::raise(graph, node, floor);
        let (enemy, tally) = (
            scripts::of_mut::<Enemy>(graph, node)?,
            &mut self.state.tally,
        );
        enemy.arrive((place, floor), tally.serial, is_summoned, run.tick());
        run.cue(&enemy.spawn_effect, place, None);
        tally.serial += 1;
        tally.spent = tally.spent.saturating_add((*enemy.cost).max(1));
        let hidden = [*enemy.picture, *enemy.shadow, *enemy.alert];
        for picture in hidden {
            scripts::set_visible(graph, picture, false);
        }
        Ok(node)
    }

    /// For an enemy to call from its own tick.
    pub(super) fn summon(
        graph: &mut Graph,
        run: &mut Run,
        fight: Handle<Node>,
        prefab: &Option<ModelResource>,
        place: Vec2,
    ) -> GameResult {
        let mut kit = std::mem::take(scripts::of_mut::<Self>(graph, fight)?);
        let sent = sim::panics::defer(|| kit.send(graph, run, fight, (prefab, place), true));
        *scripts::of_mut(graph, fight)? = kit;
        sent.resume().map(drop)
    }

    pub(super) fn drop_heart(graph: &mut Graph, fight: Handle<Node>, place: Vec2) -> GameResult {
        let kit = scripts::of::<Self>(graph, fight)?;
        if let Some(place) = kit
            .arena()
            .nearest(place, Gait::Careful)
            .filter(|_| kit.heart.is_some())
        {
            let (prefab, floor) = (kit.heart.clone_inner(), kit.arena().floor(place));
            let heart = put(graph, &prefab, fight, place, "Heart")?;
            height::raise(graph, heart, floor);
            height::sort_in_depth(graph, heart, place);
        }
        Ok(())
    }
}

use dungeon_rules::course::Tuning;
use dungeon_stage::Footing;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::prelude::*;
use sim::scripts::{Sprite, set_visible};

/// For how many ticks its pieces are seen once it has gone.
const CRUMBLING: u32 = 10;

/// Cracks when a hero touches its sensor collider, falls a moment later, and comes back. It needs
/// the Footing script too.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30007")]
#[visit(optional)]
pub struct CrackedTile {
    /// How long it holds once it has cracked, in seconds. It holds longer for a slow hero.
    #[reflect(min_value = 0.2, max_value = 5.0, step = 0.1)]
    pub hold_seconds: InheritableVariable<f32>,
    /// How long it stays away, in seconds.
    #[reflect(min_value = 0.5, max_value = 10.0, step = 0.1)]
    pub gone_seconds: InheritableVariable<f32>,
    /// Its frames are whole, cracked, breaking and in pieces.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown as it cracks.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    holds: u32,
    cracked_at: Option<u32>,
}

impl Default for CrackedTile {
    fn default() -> Self {
        Self {
            hold_seconds: Tuning::default().crack_seconds.into(),
            gone_seconds: 2.0.into(),
            picture: Default::default(),
            effect: None.into(),
            state: Kept::default(),
        }
    }
}

impl CrackedTile {
    /// `None` while it is whole.
    pub fn cracked_at(&self) -> Option<u32> {
        self.state.cracked_at
    }

    pub(super) fn set_hold(&mut self, ticks: u32) {
        self.state.holds = ticks;
    }

    /// The ticks from cracking until it is back.
    fn cycle(&self) -> u32 {
        self.state
            .holds
            .saturating_add(ticks_in(*self.gone_seconds))
    }
}

impl Behaviour for CrackedTile {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let Some(cracked_at) = self.state.cracked_at else {
            return Ok(());
        };
        let frame = match tick.run.tick() - cracked_at {
            age if age >= self.cycle() => {
                self.state.cracked_at = None;
                Some(0)
            }
            age if age < self.state.holds / 2 => Some(1),
            age if age < self.state.holds => Some(2),
            age => (age - self.state.holds < CRUMBLING).then_some(3),
        };
        Sprite::show_frame(tick.graph, *self.picture, frame.unwrap_or(0), 0);
        set_visible(tick.graph, *self.picture, frame.is_some());
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if self.state.cracked_at.is_none() {
            let (now, place) = (tick.run.tick(), tick.place());
            self.state.cracked_at = Some(now);
            let footing = scripts::of_mut::<Footing>(tick.graph, tick.node)?;
            footing.take_away(
                now.saturating_add(self.state.holds),
                now.saturating_add(self.cycle()),
            );
            tick.run.cue(
                &self.effect,
                place + Vec2::y() * footing.top_at(now).1,
                None,
            );
        }
        Ok(())
    }
}

impl_script!(CrackedTile);

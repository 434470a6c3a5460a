use dungeon_rules::course::Tuning;
use dungeon_stage::Footing;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::animation::{self, Layout, Moment, Pose};
use sim::scripts;
use sim::scripts::prelude::*;
use sim::scripts::set_visible;

/// For how many ticks its pieces are seen once it has gone.
const CRUMBLING: u32 = 10;

static LAYOUT: Layout = Layout::new(include_str!("../../layouts/cracked_tile.ron"));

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
    /// Its clips are whole, cracked, breaking and crumble.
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
        let (age, holds) = (tick.run.tick() - cracked_at, self.state.holds);
        let (clip, from, until) = match age {
            _ if age >= self.cycle() => {
                self.state.cracked_at = None;
                ("whole", age, u32::MAX)
            }
            _ if age < holds / 2 => ("cracked", 0, holds / 2),
            _ if age < holds => ("breaking", holds / 2, holds),
            _ => ("crumble", holds, holds.saturating_add(CRUMBLING)),
        };
        let pose = Pose::of(clip).at(Moment::share(age - from, until - from));
        animation::show(tick.graph, *self.picture, &LAYOUT, pose);
        set_visible(tick.graph, *self.picture, age < until);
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

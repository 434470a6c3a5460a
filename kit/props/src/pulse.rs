use sim::declared::{Beat, Pace, Stage};
use sim::scripts::prelude::*;

/// Switches a hit area on and off in a steady beat, with a warning before it is on.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "160d2b89-9c9e-4cfc-8e36-74c6e91161fe")]
#[visit(optional)]
pub struct Pulse {
    /// How long it rests, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub safe_seconds: InheritableVariable<f32>,
    /// How long it warns, in seconds. It is still harmless then.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub warning_seconds: InheritableVariable<f32>,
    /// How long it hurts, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub armed_seconds: InheritableVariable<f32>,
    /// How much of a beat is done when the level starts, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub phase: InheritableVariable<f32>,
    /// The collider that is on only while it is armed.
    pub hit_area: InheritableVariable<Handle<Node>>,
    /// The picture shown while it rests.
    pub safe_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown while it warns.
    pub warning_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown while it hurts.
    pub armed_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown each time it arms.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Stage>,
    #[reflect(hidden)]
    pace: Kept<Pace>,
}

impl Default for Pulse {
    fn default() -> Self {
        Self {
            safe_seconds: 0.8.into(),
            warning_seconds: 0.4.into(),
            armed_seconds: 0.8.into(),
            phase: 0.0.into(),
            hit_area: Default::default(),
            safe_picture: Default::default(),
            warning_picture: Default::default(),
            armed_picture: Default::default(),
            effect: None.into(),
            shown: None,
            pace: Kept::default(),
        }
    }
}

impl Pulse {
    fn timing(&self) -> Beat {
        Beat {
            safe_seconds: *self.safe_seconds,
            warning_seconds: *self.warning_seconds,
            armed_seconds: *self.armed_seconds,
            phase: *self.phase,
            hit_area: *self.hit_area,
            pace: *self.pace,
        }
    }
}

impl Behaviour for Pulse {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let stage = self.timing().stage_after(tick.run.tick());
        let before = self.shown.replace(stage);
        // The clear check takes a run back in time, and with it the hit area, but not `shown`.
        let is_on = (tick.graph.try_get_node(*self.hit_area)).map(|it| it.is_enabled());
        if before == Some(stage) && is_on.ok().is_none_or(|it| it == (stage == Stage::Armed)) {
            return Ok(());
        }
        let hit_area = tick
            .graph
            .try_get_node_mut(*self.hit_area)
            .map_err(|_| GameError::str("Pulse has no Hit Area; assign its collider"))?;
        hit_area.set_enabled(stage == Stage::Armed);
        let pictures = [
            (Stage::Safe, *self.safe_picture),
            (Stage::Warning, *self.warning_picture),
            (Stage::Armed, *self.armed_picture),
        ];
        for (shown_in, picture) in pictures {
            if let Ok(picture) = tick.graph.try_get_node_mut(picture) {
                picture.set_visibility(shown_in == stage);
                // A level may have hundreds, and a disabled node costs the engine far less.
                picture.set_enabled(shown_in == stage);
            }
        }
        if stage == Stage::Armed && before.is_some() {
            tick.run.cue(&self.effect, tick.place(), None);
        }
        Ok(())
    }
}

impl Declared for Pulse {
    fn powers(&self) -> Vec<Power> {
        [
            *self.hit_area,
            *self.safe_picture,
            *self.warning_picture,
            *self.armed_picture,
        ]
        .map(Power::Switches)
        .into()
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn catch_up(&mut self, _ticks: u32) {
        self.shown = None;
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::SwitchesCollider(
            field!(self.hit_area),
            *self.hit_area,
        )]
    }

    fn beat(&self) -> Option<Beat> {
        Some(self.timing())
    }

    fn set_pace(&mut self, pace: Pace) {
        *self.pace = pace;
    }

    fn retime(&mut self, phase: f32, is_silent: bool) {
        *self.phase = phase;
        if is_silent {
            *self.effect = None;
        }
    }
}

impl_script!(Pulse);

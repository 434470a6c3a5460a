use sim::scripts::prelude::*;

/// Beside Dungeon Enemy, makes it a boss: it has phases, and hits neither stop nor move it. Its
/// picture has two rows for each phase. Add Music to give it music of its own.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10002")]
#[visit(optional)]
pub struct Boss {
    /// Its name over its health bar.
    pub title: InheritableVariable<String>,
    /// How many equal parts its health is in. Each Dungeon Attack says which of them it is used in.
    #[reflect(min_value = 1.0, max_value = 8.0)]
    pub phases: InheritableVariable<u32>,
    /// How much faster it walks, winds up and rests in each later phase, as a share.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub haste: InheritableVariable<f32>,
    /// How long it roars as a phase begins, in seconds. Nothing hurts it then.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub roar_seconds: InheritableVariable<f32>,
    /// How many hearts drop for each hero as a phase ends.
    #[reflect(min_value = 0.0, max_value = 4.0)]
    pub hearts: InheritableVariable<u32>,
    /// How far from its body they drop, in tiles.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.5)]
    pub heart_distance: InheritableVariable<f32>,
    /// The effect prefab shown as a phase begins.
    pub roar_effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for Boss {
    fn default() -> Self {
        Self {
            title: Default::default(),
            phases: 3.into(),
            haste: 0.15.into(),
            roar_seconds: 1.5.into(),
            hearts: 1.into(),
            heart_distance: 2.0.into(),
            roar_effect: None.into(),
        }
    }
}

impl Boss {
    /// From 1, for a share of its health that is left.
    pub(super) fn phase_at(&self, health: f32) -> u32 {
        let phases = (*self.phases).clamp(1, 8);
        (((1.0 - health) * phases as f32) as u32 + 1).min(phases)
    }

    pub(super) fn pace_in(&self, phase: u32) -> f32 {
        1.0 + self.haste.clamp(0.0, 1.0) * phase.saturating_sub(1) as f32
    }
}

impl ScriptTrait for Boss {}

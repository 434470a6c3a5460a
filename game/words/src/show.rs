use crate::fields::beside;
use crate::view::{Motion, Noise, View};
use sim::scripts;
use sim::scripts::prelude::*;
use words_rules::progress::Speed;

/// How a window paces and sounds the game. Nothing here affects a run. It goes on the level's root.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b4e93c6a-57d0-4f18-9c2b-71a5d8e3f640")]
#[visit(optional)]
pub struct WordsShow {
    /// How long each letter's points are shown, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub letter_seconds: InheritableVariable<f32>,
    /// How long each perk's effect is shown, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub perk_seconds: InheritableVariable<f32>,
    /// How long a word's score takes to run into the round's, in seconds.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.01)]
    pub total_seconds: InheritableVariable<f32>,
    /// How long the end of a round is shown, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub verdict_seconds: InheritableVariable<f32>,
    /// Each step of a word's scoring lasts this share of the one before, so long chains end soon.
    #[reflect(min_value = 0.5, max_value = 1.0, step = 0.01)]
    pub quickening: InheritableVariable<f32>,
    /// How many times as fast the second speed is.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub fast_factor: InheritableVariable<f32>,
    /// How many times as fast the third speed is.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub fastest_factor: InheritableVariable<f32>,
    /// How many times as fast the rest of a scoring goes once a key is pressed.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub hurry_factor: InheritableVariable<f32>,
    /// In a replay, the wait after each change to the word, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub watched_letter_seconds: InheritableVariable<f32>,
    /// In a replay, the wait after any other move, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub watched_move_seconds: InheritableVariable<f32>,
    /// How high a tile or a perk hops, in pixels.
    #[reflect(min_value = 0.0, max_value = 16.0, step = 0.5)]
    pub hop_pixels: InheritableVariable<f32>,
    /// How long a hop, a ping or a shake takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.01)]
    pub hop_seconds: InheritableVariable<f32>,
    /// How far a floating number drifts, in pixels.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.5)]
    pub float_pixels: InheritableVariable<f32>,
    /// How long it stays, in seconds.
    #[reflect(min_value = 0.1, max_value = 3.0, step = 0.01)]
    pub float_seconds: InheritableVariable<f32>,
    /// How much higher each step of a scoring sounds, as a share of the first's pitch.
    #[reflect(min_value = 0.0, max_value = 0.25, step = 0.01)]
    pub pitch_step: InheritableVariable<f32>,
    /// The highest that it gets, as a multiple of the first's pitch.
    #[reflect(min_value = 1.0, max_value = 4.0, step = 0.1)]
    pub highest_pitch: InheritableVariable<f32>,
    /// The effect prefab for when the focus moves.
    pub focus_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a tile joins the word, or a perk is picked up.
    pub pick_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a tile leaves the word, or a perk is put down.
    pub put_back_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a move is refused.
    pub refused_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when tiles or offers are swapped.
    pub refresh_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a letter scores.
    pub letter_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a perk fires.
    pub ping_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when the score is multiplied.
    pub multiply_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when coins are gained.
    pub coin_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a perk is taken.
    pub take_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a tile is changed.
    pub upgrade_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a tile is destroyed.
    pub shatter_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a round is won.
    pub round_won_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when a target is missed.
    pub life_lost_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab for when the run is won.
    pub run_won_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    view: Kept<View>,
}

impl Default for WordsShow {
    fn default() -> Self {
        Self {
            letter_seconds: 0.22.into(),
            perk_seconds: 0.5.into(),
            total_seconds: 0.7.into(),
            verdict_seconds: 1.1.into(),
            quickening: 0.97.into(),
            fast_factor: 2.0.into(),
            fastest_factor: 4.0.into(),
            hurry_factor: 4.0.into(),
            watched_letter_seconds: 0.15.into(),
            watched_move_seconds: 0.9.into(),
            hop_pixels: 5.0.into(),
            hop_seconds: 0.2.into(),
            float_pixels: 10.0.into(),
            float_seconds: 0.7.into(),
            pitch_step: 0.045.into(),
            highest_pitch: 2.2.into(),
            focus_effect: None.into(),
            pick_effect: None.into(),
            put_back_effect: None.into(),
            refused_effect: None.into(),
            refresh_effect: None.into(),
            letter_effect: None.into(),
            ping_effect: None.into(),
            multiply_effect: None.into(),
            coin_effect: None.into(),
            take_effect: None.into(),
            upgrade_effect: None.into(),
            shatter_effect: None.into(),
            round_won_effect: None.into(),
            life_lost_effect: None.into(),
            run_won_effect: None.into(),
            view: Kept::default(),
        }
    }
}

impl WordsShow {
    pub(super) fn of(graph: &Graph) -> Result<&Self, GameError> {
        beside(graph, "Words Show").map_err(GameError::str)
    }

    pub(super) fn view(&self) -> &View {
        &self.view
    }

    /// Lends the view and the rest of the graph at the same time.
    pub(super) fn with_view<T>(
        graph: &mut Graph,
        work: impl FnOnce(&mut View, &Graph) -> Result<T, GameError>,
    ) -> Result<T, GameError> {
        let root = graph.get_root();
        let mut view = std::mem::take(&mut *scripts::of_mut::<Self>(graph, root)?.view);
        let done = sim::panics::defer(|| work(&mut view, graph));
        *scripts::of_mut::<Self>(graph, root)?.view = view;
        done.resume()
    }

    pub(super) fn factor(&self, speed: Speed) -> f32 {
        match speed {
            Speed::Normal => 1.0,
            Speed::Fast => self.fast_factor.max(1.0),
            Speed::Fastest => self.fastest_factor.max(1.0),
        }
    }

    pub(super) fn motion(&self) -> Motion {
        Motion {
            hop_seconds: *self.hop_seconds,
            hop_pixels: *self.hop_pixels,
            float_seconds: *self.float_seconds,
            float_pixels: *self.float_pixels,
        }
    }

    pub(super) fn effect(&self, noise: Noise) -> &Option<ModelResource> {
        match noise {
            Noise::Focus => &self.focus_effect,
            Noise::Pick => &self.pick_effect,
            Noise::PutBack => &self.put_back_effect,
            Noise::Refused => &self.refused_effect,
            Noise::Refresh => &self.refresh_effect,
            Noise::Letter => &self.letter_effect,
            Noise::Ping => &self.ping_effect,
            Noise::Multiply => &self.multiply_effect,
            Noise::Coin => &self.coin_effect,
            Noise::Take => &self.take_effect,
            Noise::Upgrade => &self.upgrade_effect,
            Noise::Shatter => &self.shatter_effect,
            Noise::RoundWon => &self.round_won_effect,
            Noise::LifeLost => &self.life_lost_effect,
            Noise::RunWon => &self.run_won_effect,
        }
    }
}

impl ScriptTrait for WordsShow {}

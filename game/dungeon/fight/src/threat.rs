use crate::attacks::Strike;
use crate::kit::FightKit;
use crate::nodes::{put, rows_of, set_place};
use crate::target::Target;
use dungeon_stage::party::Blow;
use dungeon_stage::{Danger, compass, height, party};
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::animation::{self, Layout, Moment, Pose};
use sim::scripts;
use sim::scripts::prelude::*;
use sim::scripts::set_visible;

const MOST_DOTS: f32 = 40.0;

static WARNING: Layout = Layout::new(include_str!("../layouts/warning.ron"));
pub(crate) static DIRECTIONS: Layout = Layout::new(include_str!("../layouts/directions.ron"));
static ONE_WAY: Layout = Layout::none();

/// The part of an enemy's attack that hurts: a blow, a shot or a shockwave. It is shown on the
/// floor, harmless, for as long as the enemy winds up.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10006")]
#[visit(optional)]
pub struct Threat {
    /// How many hearts it takes.
    #[reflect(min_value = 0.0, max_value = 10.0)]
    pub damage: InheritableVariable<u32>,
    /// Its radius, or half the thickness of a ring, in tiles.
    #[reflect(min_value = 0.05, max_value = 8.0, step = 0.05)]
    pub radius: InheritableVariable<f32>,
    /// Above zero, it is a ring that widens to this radius, in tiles.
    #[reflect(min_value = 0.0, max_value = 16.0, step = 0.25)]
    pub widens_to: InheritableVariable<f32>,
    /// How high it reaches, in tiles. A jump clears what is well under the hero's Jump Height.
    #[reflect(min_value = 0.1, max_value = 4.0, step = 0.05)]
    pub top: InheritableVariable<f32>,
    /// How long it hurts, in seconds. One that flies hurts until it stops.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub seconds: InheritableVariable<f32>,
    /// How long its picture stays after that, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub linger_seconds: InheritableVariable<f32>,
    /// The picture on the floor that announces it. Its clip warn is played until it lands.
    pub mark: InheritableVariable<Handle<Node>>,
    /// The prefab that is repeated along its path to announce it, if it flies.
    pub dot: InheritableVariable<Option<ModelResource>>,
    /// How much of its path the dots show, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.5)]
    pub dotted_length: InheritableVariable<f32>,
    /// How far apart the dots are, in tiles.
    #[reflect(min_value = 0.25, max_value = 4.0, step = 0.25)]
    pub dot_spacing: InheritableVariable<f32>,
    /// The picture shown once it lands or flies. Its clip is attack, and it may face eight ways.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown as it lands.
    pub effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown where its flight ends.
    pub end_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    danger: Danger,
    is_carried: bool,
    dots: Vec<Handle<Node>>,
}

impl Default for Threat {
    fn default() -> Self {
        Self {
            damage: 1.into(),
            radius: 0.85.into(),
            widens_to: 0.0.into(),
            top: 2.0.into(),
            seconds: 0.1.into(),
            linger_seconds: 0.15.into(),
            mark: Default::default(),
            dot: None.into(),
            dotted_length: 8.0.into(),
            dot_spacing: 0.75.into(),
            picture: Default::default(),
            effect: None.into(),
            end_effect: None.into(),
            state: Kept::default(),
        }
    }
}

impl Threat {
    pub fn danger(&self) -> Danger {
        self.state.danger
    }

    /// Shows a strike that is made on tick `lands`.
    pub(super) fn announce(
        graph: &mut Graph,
        fight: Handle<Node>,
        strike: &Strike,
        (now, lands): (u32, u32),
    ) -> Result<Handle<Node>, GameError> {
        let floor = scripts::of::<FightKit>(graph, fight)?
            .arena()
            .floor(strike.place);
        let node = put(graph, &strike.threat, fight, strike.place, "Threat")?;
        height::raise(graph, node, floor);
        let threat = scripts::of::<Self>(graph, node)?.clone();
        let from = lands.saturating_add(ticks_in(strike.delay));
        let seconds = threat.seconds.max(0.05);
        let lasts = strike.flight.map_or(seconds, |flight| flight.seconds());
        let danger = Danger {
            place: strike.place,
            velocity: strike.direction * strike.flight.map_or(0.0, |flight| flight.speed),
            radius: *threat.radius,
            spread: threat.widens_to.max(0.0) / seconds,
            top: *threat.top,
            announced: now,
            from,
            until: from.saturating_add(ticks_in(lasts).max(1)),
        };

        let mut dots = Vec::new();
        if let Some(flight) = strike.flight.filter(|_| threat.dot.is_some()) {
            let spacing = threat.dot_spacing.max(0.1);
            // Even an attack at point-blank range is marked.
            let count = (flight.length.min(*threat.dotted_length) / spacing).clamp(1.0, MOST_DOTS);
            for step in 1..=count as u32 {
                let offset = strike.direction * spacing * step as f32 + Vec2::y() * floor;
                dots.push(put(graph, &threat.dot, node, offset, "Dot")?);
            }
        }
        let layout = match rows_of(graph, *threat.picture) == DIRECTIONS.grid()[1] {
            true => &DIRECTIONS,
            false => &ONE_WAY,
        };
        let pose = Pose::of("attack").facing(compass::name_of(strike.direction));
        animation::show(graph, *threat.picture, layout, pose);
        set_visible(graph, *threat.picture, false);
        *scripts::of_mut::<Self>(graph, node)?.state = State {
            danger,
            is_carried: strike.is_carried,
            dots,
        };
        Ok(node)
    }

    /// Takes it away, unless it has left its enemy already.
    pub(super) fn call_off(graph: &mut Graph, node: Handle<Node>, now: u32) {
        let threat = scripts::of::<Self>(graph, node);
        if threat.is_ok_and(|threat| threat.state.is_carried || now < threat.state.danger.from) {
            graph.remove_node(node);
        }
    }

    /// Whether it has met a hero.
    fn strike(&self, tick: &mut Tick) -> bool {
        let (danger, now) = (self.danger(), tick.run.tick());
        let mut has_met = false;
        let fight = FightKit::above(tick.graph, tick.node);
        for hero in fight.map_or(Vec::new(), |fight| Target::all(tick.graph, fight)) {
            if hero.height < danger.top && danger.gap(hero.place, now) < hero.radius {
                let blow = Blow {
                    damage: *self.damage,
                    from: Some(danger.middle_on(now.saturating_sub(4))),
                };
                party::hurt(tick.graph, tick.run, hero.node, blow);
                has_met = true;
            }
        }
        has_met
    }
}

impl Behaviour for Threat {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let (danger, now) = (self.danger(), tick.run.tick());
        if now < danger.from {
            let [done, of] = [now, danger.from].map(|it| it.saturating_sub(danger.announced));
            let pose = Pose::of("warn").at(Moment::share(done, of));
            animation::show(tick.graph, *self.mark, &WARNING, pose);
            return Ok(());
        }
        let (place, flies) = (danger.middle_on(now), danger.velocity != Vec2::zeros());
        if now == danger.from {
            for dot in std::mem::take(&mut self.state.dots) {
                tick.graph.remove_node(dot);
            }
            set_visible(tick.graph, *self.mark, false);
            set_visible(tick.graph, *self.picture, true);
            tick.run.cue(&self.effect, place, None);
        }
        if flies || now == danger.from {
            set_place(tick.graph, tick.node, place);
            height::sort_in_depth(tick.graph, tick.node, place);
        }
        if danger.hurts_on(now) && self.strike(tick) && flies && !self.state.is_carried {
            self.state.danger.until = now;
        }
        let until = self.state.danger.until;
        if now == until {
            tick.run.cue(&self.end_effect, place, None);
        }
        if now >= until.saturating_add(ticks_in(*self.linger_seconds)) {
            tick.graph.remove_node(tick.node);
        }
        Ok(())
    }
}

impl Declared for Threat {
    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Danger(*self.radius)]
    }
}

impl_script!(Threat);

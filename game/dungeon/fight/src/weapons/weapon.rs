use crate::enemy::{Enemy, enemies};
use crate::kit::FightKit;
use dungeon_rules::Side;
use dungeon_rules::boon::Knacks;
use dungeon_rules::fight::Charges;
use dungeon_stage::compass::direction;
use dungeon_stage::{Action, DungeonHero};
use rules::input::Button;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::mirror;

/// Aims and reloads the weapon script beside it. Holding the button keeps using it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10011")]
#[visit(optional)]
pub struct Weapon {
    /// How many uses it has before it must reload.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub charges: InheritableVariable<u32>,
    /// The least time from a use to the hero's next with any weapon, in seconds.
    #[reflect(min_value = 0.1, max_value = 3.0, step = 0.02)]
    pub seconds_apart: InheritableVariable<f32>,
    /// How long after its latest use it is full again, in seconds.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.05)]
    pub reload_seconds: InheritableVariable<f32>,
    /// How long before it is ready a press still counts, in seconds.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
    pub early_press_seconds: InheritableVariable<f32>,
    /// How far away an enemy can draw the aim, in tiles.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub assist_range: InheritableVariable<f32>,
    /// How far to the side such an enemy can be, in tiles for each tile ahead. Keys aim in
    /// eight directions, and 0.42 leaves no gap between those.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub assist_width: InheritableVariable<f32>,
    /// The effect prefab shown at each use.
    pub effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it is full again after running out.
    pub reload_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
    /// Its hero's.
    #[reflect(hidden)]
    pub(crate) knacks: Kept<Knacks>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            charges: 3.into(),
            seconds_apart: 0.3.into(),
            reload_seconds: 1.0.into(),
            early_press_seconds: 0.13.into(),
            assist_range: 10.0.into(),
            assist_width: 0.6.into(),
            effect: None.into(),
            reload_effect: None.into(),
            state: Kept::default(),
            knacks: Kept::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    spent: u32,
    used_on: Option<u32>,
    /// The tick until which a press waits.
    wanted_until: Option<u32>,
    was_held: bool,
    /// The hero's latest heading, which can be a diagonal.
    heading: Vec2,
}

/// One use of a weapon.
pub(super) struct Use {
    pub(super) hero: Handle<Node>,
    pub(super) from: Vec2,
    /// Of the hero's feet.
    pub(super) height: f32,
    pub(super) direction: Vec2,
    pub(super) is_last_charge: bool,
}

impl Weapon {
    /// A hero's weapon that has script `T`.
    pub fn of<T: ScriptTrait>(graph: &Graph, hero: Handle<Node>) -> Option<(&Self, &T)> {
        let children = graph.try_get_node(hero).ok()?.children().iter();
        children
            .map(|&child| &graph[child])
            .find_map(|node| node.try_get_script().zip(node.try_get_script()))
    }

    fn ticks_idle(&self, now: u32) -> u32 {
        self.state
            .used_on
            .map_or(u32::MAX, |used_on| now.saturating_sub(used_on))
    }

    /// The least from a use to its hero's next with any weapon.
    pub fn ticks_apart(&self) -> u32 {
        ticks_in(*self.seconds_apart / self.knacks.haste).max(1)
    }

    pub fn charges_on(&self, now: u32) -> Charges {
        let reload = ticks_in(*self.reload_seconds / self.knacks.reload).max(1);
        let idle = self.ticks_idle(now);
        let most = (*self.charges).max(1).saturating_add(self.knacks.bolts);
        Charges {
            left: if idle >= reload {
                most
            } else {
                most.saturating_sub(self.state.spent)
            },
            most,
            reloaded: (idle as f32 / reload as f32).min(1.0),
        }
    }

    /// Whether a press on tick `now` would use it. A hero uses one weapon at a time.
    pub fn is_ready(&self, graph: &Graph, hero: Handle<Node>, now: u32) -> bool {
        let mut weapons = graph[hero]
            .children()
            .iter()
            .filter_map(|&child| graph[child].try_get_script::<Self>());
        self.charges_on(now).left > 0
            && weapons.all(|weapon| weapon.ticks_idle(now) >= weapon.ticks_apart())
    }

    pub(crate) fn digest(&self) -> &impl Serialize {
        &*self.state
    }

    /// Where the hero is heading, or the enemy that is most nearly there.
    fn aim(&self, graph: &Graph, hero: &DungeonHero) -> Vec2 {
        let (facing, latest) = (step_of(hero.facing()), self.state.heading);
        // A door turns a hero without its heading anywhere.
        let ahead = if latest.dot(&facing) > 0.5 {
            latest
        } else {
            facing
        };
        let Some((node, fight)) = FightKit::find(graph) else {
            return ahead;
        };
        let from = hero.place();
        let awkwardness = |enemy: &Enemy| {
            let way = enemy.place() - from;
            let aside = (way.perp(&ahead).abs() - *enemy.radius).max(0.0);
            let gap = way.norm() - *enemy.radius;
            (enemy.can_be_hit()
                && gap <= *self.assist_range
                && aside < way.dot(&ahead) * *self.assist_width
                && fight.arena().sees(from, enemy.place()))
            .then_some((gap + 2.0 * aside, enemy.place()))
        };
        let in_view = enemies(graph, node).filter_map(|(_, enemy)| awkwardness(enemy));
        in_view
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(ahead, |(_, place)| direction(from, place))
    }

    /// For the script beside it to call on every tick.
    pub(super) fn trigger(
        tick: &mut Tick,
        button: Button,
        action: Action,
    ) -> Result<Option<Use>, GameError> {
        let (now, owner) = (tick.run.tick(), tick.graph[tick.node].parent());
        let Ok(hero) = scripts::of::<DungeonHero>(tick.graph, owner) else {
            return Ok(None);
        };
        let (is_held, is_able) = (hero.input(tick.run).holds(button), hero.is_able());
        let (heading, from, height) = (hero.heading(), hero.place(), hero.height());

        let weapon = scripts::of_mut::<Self>(tick.graph, tick.node)?;
        let Charges { left, most, .. } = weapon.charges_on(now);
        if left == most && std::mem::take(&mut weapon.state.spent) >= most {
            tick.run
                .cue(&weapon.reload_effect, from + Vec2::y() * height, None);
        }
        let (early, state) = (ticks_in(*weapon.early_press_seconds), &mut *weapon.state);
        state.heading = heading.try_normalize(1e-3).unwrap_or(state.heading);
        if is_held && !std::mem::replace(&mut state.was_held, true) {
            state.wanted_until = Some(now.saturating_add(early));
        }
        state.was_held = is_held;
        let is_wanted = is_held || state.wanted_until.is_some_and(|until| now <= until);

        let weapon = scripts::of::<Self>(tick.graph, tick.node)?;
        if !(is_wanted && is_able && weapon.is_ready(tick.graph, owner, now)) {
            return Ok(None);
        }
        let direction = weapon.aim(tick.graph, scripts::of(tick.graph, owner)?);
        tick.run
            .cue(&weapon.effect, from + Vec2::y() * height, None);
        let state = &mut *scripts::of_mut::<Self>(tick.graph, tick.node)?.state;
        (state.spent, state.used_on, state.wanted_until) = (state.spent + 1, Some(now), None);
        // A hero who stands still stays turned to its enemy.
        state.heading = direction;
        let hero = scripts::of_mut::<DungeonHero>(tick.graph, owner)?;
        let along = |side: &Side| step_of(*side).dot(&direction);
        let side = Side::ALL
            .into_iter()
            .max_by(|a, b| along(a).total_cmp(&along(b)));
        hero.face(side.unwrap_or(hero.facing()));
        hero.show_action(action, now);
        Ok(Some(Use {
            hero: owner,
            from,
            height,
            direction,
            is_last_charge: left == 1,
        }))
    }
}

fn step_of(side: Side) -> Vec2 {
    mirror(Vec2::new(side.step().0 as f32, side.step().1 as f32))
}

impl ScriptTrait for Weapon {}

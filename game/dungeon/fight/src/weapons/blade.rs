use super::weapon::Weapon;
use crate::enemy::{Enemy, Hit, enemies};
use crate::kit::FightKit;
use crate::perks;
use dungeon_rules::boon::Arm;
use dungeon_stage::{Action, DungeonHero, compass, height};
use rules::input::Button;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::animation::{self, Layout, Moment, Pose};
use sim::scripts;
use sim::scripts::prelude::*;
use sim::scripts::set_visible;

/// A swing takes this many times Frame Seconds, however many frames its clip has.
const BEATS: u32 = 4;

static LAYOUT: Layout = Layout::new(include_str!("../../layouts/slash.ron"));

/// The close attack: it cuts every enemy in a circle just ahead. It needs Dungeon Weapon beside it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10012")]
#[visit(optional)]
pub struct Blade {
    /// How much of an enemy's Health a cut takes.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub damage: InheritableVariable<f32>,
    /// How far it throws an enemy of Weight 1, in tiles.
    #[reflect(min_value = 0.0, max_value = 6.0, step = 0.1)]
    pub knockback: InheritableVariable<f32>,
    /// How many times harder the last charge hits and throws.
    #[reflect(min_value = 1.0, max_value = 5.0, step = 0.25)]
    pub finisher: InheritableVariable<f32>,
    /// How far ahead the middle of the circle is, in tiles.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
    pub reach: InheritableVariable<f32>,
    /// The radius of the circle, in tiles.
    #[reflect(min_value = 0.25, max_value = 4.0, step = 0.05)]
    pub radius: InheritableVariable<f32>,
    /// How long each quarter of a swing takes, in seconds.
    #[reflect(min_value = 0.02, max_value = 0.5, step = 0.01)]
    pub frame_seconds: InheritableVariable<f32>,
    /// It cuts during so many of them.
    #[reflect(min_value = 1.0, max_value = 4.0)]
    pub sharp_frames: InheritableVariable<u32>,
    /// How long it sticks in what it has hit, in seconds.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
    pub stick_seconds: InheritableVariable<f32>,
    /// How far above the feet it is drawn, in tiles.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub hand_height: InheritableVariable<f32>,
    /// Its clip swing faces eight ways, and is stretched to last as long as a swing.
    pub picture: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    swing: Kept<Option<Swing>>,
}

impl Default for Blade {
    fn default() -> Self {
        Self {
            damage: 1.0.into(),
            knockback: 0.5.into(),
            finisher: 2.0.into(),
            reach: 0.75.into(),
            radius: 1.0.into(),
            frame_seconds: 0.05.into(),
            sharp_frames: 2.into(),
            stick_seconds: 0.07.into(),
            hand_height: 0.3.into(),
            picture: Default::default(),
            swing: Kept::default(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Swing {
    direction: Vec2,
    is_finisher: bool,
    age: u32,
    /// For how many more ticks it sticks in what it has hit.
    stuck: u32,
    cut: Vec<Handle<Node>>,
}

impl Blade {
    fn cut(&self, tick: &mut Tick, swing: &mut Swing, from: Vec2) -> GameResult {
        let Some((node, fight)) = FightKit::find(tick.graph) else {
            return Ok(());
        };
        let hero = tick.graph[tick.node].parent();
        let radius = *self.radius * scripts::of::<DungeonHero>(tick.graph, hero)?.knacks.reach;
        let middle = from + swing.direction * *self.reach;
        let met: Vec<_> = enemies(tick.graph, node)
            .filter(|(node, enemy)| {
                enemy.can_be_hit()
                    && !swing.cut.contains(node)
                    && (enemy.place() - middle).norm() <= radius + *enemy.radius
                    && fight.arena().sees(from, enemy.place())
            })
            .map(|(node, _)| node)
            .collect();
        let force = if swing.is_finisher {
            *self.finisher
        } else {
            1.0
        };
        for enemy in met {
            let strike = (Arm::Sword, swing.is_finisher);
            let boost = perks::force(tick.graph, tick.run, [hero, enemy], strike)?;
            let hit = Hit {
                damage: *self.damage * force * boost,
                push: swing.direction * *self.knockback * force,
            };
            Enemy::hit(tick.graph, tick.run, enemy, hit)?;
            swing.cut.push(enemy);
            swing.stuck = ticks_in(*self.stick_seconds);
        }
        Ok(())
    }
}

impl Behaviour for Blade {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if let Some(used) = Weapon::trigger(tick, Button::Strike, Action::Strike)? {
            *self.swing = Some(Swing {
                direction: used.direction,
                is_finisher: used.is_last_charge,
                age: 0,
                stuck: 0,
                cut: Vec::new(),
            });
        }
        let frame_ticks = ticks_in(self.frame_seconds.min(10.0)).max(1);
        let swing = self
            .swing
            .take()
            .filter(|swing| swing.age < BEATS * frame_ticks);
        set_visible(tick.graph, *self.picture, swing.is_some());
        let Some(mut swing) = swing else {
            return Ok(());
        };
        let hero = scripts::of::<DungeonHero>(tick.graph, tick.graph[tick.node].parent())?;
        let (place, feet, frame) = (hero.place(), hero.height(), swing.age / frame_ticks);
        let moment = Moment::share(swing.age, BEATS * frame_ticks);
        if frame < *self.sharp_frames {
            self.cut(tick, &mut swing, place)?;
        }
        // It sticks on its fullest frame.
        if swing.stuck > 0 && frame > 0 {
            swing.stuck -= 1;
        } else {
            swing.age += 1;
        }

        let ahead = swing.direction * *self.reach;
        if let Ok(picture) = tick.graph.try_get_node_mut(*self.picture) {
            let depth = height::depth_at(place + ahead - Vec2::y());
            picture
                .local_transform_mut()
                .set_position((ahead + Vec2::y() * (feet + *self.hand_height)).push(depth));
        }
        let pose = Pose::of("swing").facing(compass::name_of(swing.direction));
        animation::show(tick.graph, *self.picture, &LAYOUT, pose.at(moment));
        *self.swing = Some(swing);
        Ok(())
    }
}

impl_script!(Blade);

use crate::lane::Lane;
use crate::level::TurtleLevel;
use crate::pattern::{Pattern, below};
use rules::run::Setup;
use rules::tick::ticks_in;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{half_view, mirror, move_to, place_of};
use turtle_rules::{Spawn, SpawnRule, Spawns, Thing, TurtleLoadout};

/// Sends obstacles and bonuses down the lanes. They become its children, which it moves to the
/// left and frees once they are out of sight. In a level with a current, it moves that one's
/// patterns and sends nothing itself.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7948f511-4d91-43a0-bbc4-05871ba0f33d")]
#[visit(optional)]
pub struct Spawner {
    /// The obstacle prefabs. Every entry is as likely as the next, so list one twice to meet it
    /// twice as often.
    pub obstacles: InheritableVariable<Vec<Option<ModelResource>>>,
    /// The bonus prefabs, chosen in the same way.
    pub bonuses: InheritableVariable<Vec<Option<ModelResource>>>,
    /// How often a spawn is a bonus and not an obstacle, in percent.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub bonus_percent: InheritableVariable<u32>,
    /// The shortest time between two spawns, in seconds.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub shortest_wait: InheritableVariable<f32>,
    /// The longest time between two spawns, in seconds.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub longest_wait: InheritableVariable<f32>,
    /// How far beyond the right edge things appear, and beyond the left edge they go, in tiles.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.125)]
    pub margin: InheritableVariable<f32>,
    #[reflect(hidden)]
    spawns: Kept<Option<Spawns>>,
}

impl Default for Spawner {
    fn default() -> Self {
        Self {
            obstacles: Vec::new().into(),
            bonuses: Vec::new().into(),
            bonus_percent: 10.into(),
            shortest_wait: 0.5.into(),
            longest_wait: 1.5.into(),
            margin: 3.125.into(),
            spawns: Kept::default(),
        }
    }
}

impl Spawner {
    pub(super) fn spawns(&self) -> Option<&Spawns> {
        self.spawns.as_ref()
    }

    /// From the middle of the screen to where things appear and go, in tiles.
    pub(super) fn reach(&self) -> f32 {
        half_view().x + *self.margin
    }

    /// The lane and the prefab of what is due on this tick.
    fn draw(&mut self, setup: &Setup, lanes: usize) -> Option<(usize, ModelResource)> {
        let rule = SpawnRule {
            shortest_wait_ticks: ticks_in(*self.shortest_wait),
            longest_wait_ticks: ticks_in(*self.longest_wait),
            bonus_percent: *self.bonus_percent,
            lanes,
            obstacles: self.obstacles.iter().flatten().count(),
            bonuses: self.bonuses.iter().flatten().count(),
        };
        let spawns = self.spawns.get_or_insert_with(|| {
            let TurtleLoadout { earlier_runs } = setup.loadout.get();
            let label = format!("turtle spawns {earlier_runs}");
            Spawns::new(setup.seed.stream(&label), rule)
        });
        let Spawn { lane, thing } = spawns.tick(rule)?;
        let (list, index) = match thing {
            Thing::Obstacle(index) => (&self.obstacles, index),
            Thing::Bonus(index) => (&self.bonuses, index),
        };
        Some((lane, list.iter().flatten().nth(index)?.clone()))
    }

    /// Runs after all scripts, so that their order cannot decide when a new thing is first swept.
    pub(super) fn spawn_if_due(graph: &mut Graph, node: Handle<Node>, setup: &Setup) -> GameResult {
        let lanes = Lane::heights(graph);
        let spawner = scripts::of_mut::<Self>(graph, node)?;
        let Some((lane, prefab)) = spawner.draw(setup, lanes.len()) else {
            return Ok(());
        };
        let place = mirror(Vec2::new(spawner.reach(), lanes[lane]));
        let thing = scripts::instantiate_under(graph, &prefab, node)
            .ok_or_else(|| GameError::str("a prefab in the spawner's lists cannot be loaded"))?;
        move_to(graph, thing, place);
        graph.update_hierarchical_data_for_descendants(thing);
        Ok(())
    }
}

impl Behaviour for Spawner {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let Some(stride) = TurtleLevel::of(tick.graph)?.stride(tick.graph, tick.run)? else {
            return Ok(());
        };
        for thing in tick.graph[tick.node].children().to_vec() {
            // Judged by where the tick began, so the turtle has been swept along all of its way.
            let place = mirror(place_of(&tick.graph[thing]));
            let is_past = |node: &Node| mirror(place_of(node)).x < -self.reach();
            let is_gone = match tick.graph[thing].has_script::<Pattern>() {
                true => below(tick.graph, thing).all(is_past),
                false => is_past(&tick.graph[thing]),
            };
            if is_gone || !tick.graph[thing].is_enabled() {
                tick.graph.remove_node(thing);
            } else {
                move_to(tick.graph, thing, mirror(place - Vec2::x() * stride));
            }
        }
        Ok(())
    }
}

impl Declared for Spawner {
    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Nursery]
    }
}

impl_script!(Spawner);

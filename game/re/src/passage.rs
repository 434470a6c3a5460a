//! What the hero has met on a way that was too long for one look.

use crate::level::ReLevel;
use crate::sweep::Swept;
use crate::way::{Way, is_on_the_same_side};
use sim::declared::harm_of;
use sim::scripts::prelude::*;
use sim::{Area, Run, Steps, Terrain, Touched, colliders, sensors};

/// It is found after the physics' step, and told when the next tick begins.
#[derive(Clone, Debug, Default)]
pub(super) struct Passage {
    /// The bodies that it touched, the first met first.
    pub met: Vec<Handle<Node>>,
    /// Whether it has been crushed or has left the level.
    pub is_lost: bool,
}

impl Passage {
    pub fn of(graph: &Graph, run: &Run, hero: Handle<Node>, swept: &Swept, steps: &Steps) -> Self {
        let places = swept.way.places().iter();
        let mut left = places.filter(|(_, place)| ReLevel::is_in_the_abyss(run, *place));
        let left_at = left.next().map(|&(time, _)| time);
        let mut met = match swept.way.is_fast(steps.longest_without(hero)) {
            true => touches(graph, run, hero, &swept.way, steps),
            false => Vec::new(),
        };
        met.retain(|&(time, _)| left_at.is_none_or(|left_at| time <= left_at));

        Self {
            met: met.into_iter().map(|(_, body)| body).collect(),
            is_lost: swept.is_crushed || left_at.is_some(),
        }
    }

    /// Whether anything would be left of a hero that died at its end.
    pub fn leaves_a_body(&self, graph: &Graph) -> bool {
        !self.is_lost && !self.met.iter().any(|&body| is_saw(graph, body))
    }

    /// Tells all that the hero has passed, and then all that `area` overlaps now.
    pub fn tell(&mut self, tick: &Tick, area: &Area) {
        let mut met = std::mem::take(&mut self.met);
        let is_in_order = !met.is_empty();
        if !self.is_lost {
            let here = tick.overlaps(area);
            let here = here.filter(|(_, sensor)| can_touch(tick.graph, tick.run, area, sensor));
            met.extend(here.map(|(body, _)| body));
        }
        for (nth, &body) in met.iter().enumerate() {
            // A hero that is dead by then still flies into a saw.
            let touched = match is_in_order && !is_saw(tick.graph, body) {
                true => Touched::UnlessStopped,
                false => Touched::Surely,
            };
            if !met[..nth].contains(&body) {
                tick.tell(body, touched);
            }
        }
    }
}

fn is_saw(graph: &Graph, body: Handle<Node>) -> bool {
    let harm = graph.try_get_node(body).ok().and_then(harm_of);
    harm.is_some_and(|harm| harm.destroys_bodies)
}

fn touches(
    graph: &Graph,
    run: &Run,
    hero: Handle<Node>,
    way: &Way,
    steps: &Steps,
) -> Vec<(f32, Handle<Node>)> {
    let others = sensors(graph).filter(|sensor| sensor.parent() != hero);
    let mut met: Vec<_> = others
        .filter_map(|sensor| {
            let step = steps.of(graph, sensor.handle()).unwrap_or_default();
            let counts = |hero: &Area, sensor: &Area| can_touch(graph, run, hero, sensor);
            let time = way.first_touch(&Area::of(sensor)?, step, counts)?;
            Some((time, sensor.parent()))
        })
        .collect();
    met.sort_by(|a, b| a.0.total_cmp(&b.0));
    met
}

/// Whether no wall lies between a hero and a sensor that overlap.
fn can_touch(graph: &Graph, run: &Run, hero: &Area, sensor: &Area) -> bool {
    is_on_the_same_side(hero, sensor, run.bounds(), |place| {
        let mut children = graph[graph.get_root()].children().iter();
        let walls = children.rfind(|&&child| graph[child].name() == Terrain::BODY);
        walls.is_some_and(|&walls| {
            colliders(graph, walls)
                .any(|wall| Area::of_solid(wall).is_some_and(|wall| wall.away_to(place).is_none()))
        })
    })
}

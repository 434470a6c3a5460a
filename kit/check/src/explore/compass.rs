//! Roughly how far a place is from what is sought. It only says what to try first.

use super::gestures::Way;
use rules::course::Course;
use sim::Terrain;
use sim::space::{Vec2, mirror};
use std::sync::Arc;

/// A place that walls cut off from every aim counts as this many tiles further.
const CUT_OFF: f32 = 1000.0;
/// From such a place it measures straight to only this many aims.
const MOST_STRAIGHT_AIMS: usize = 16;

#[derive(Clone)]
pub struct Compass {
    around_walls: Option<Arc<(Arc<Terrain>, Course)>>,
    aims: Vec<Vec2>,
}

impl Compass {
    pub fn new(terrain: Option<&Arc<Terrain>>, aims: &[Vec2]) -> Self {
        let around_walls = terrain.map(|terrain| {
            let cells: Vec<_> = aims.iter().map(|&aim| terrain.to_grid(aim)).collect();
            let course = Course::new(&terrain.walls, Default::default(), &cells);
            Arc::new((terrain.clone(), course))
        });
        let aims = aims.iter().copied().take(MOST_STRAIGHT_AIMS).collect();
        Self { around_walls, aims }
    }

    /// In tiles, as a bird would fly.
    pub fn left(&self, place: Vec2) -> f32 {
        let flown = (self.around_walls.as_deref())
            .and_then(|(terrain, course)| course.left_from(terrain.to_grid(place)));
        flown.unwrap_or_else(|| {
            let straight = self.aims.iter().map(|aim| (aim - place).norm());
            straight.reduce(f32::min).map_or(0.0, |it| CUT_OFF + it)
        })
    }

    /// The one of `ways` that leads nearest, unless none leads nearer.
    pub fn onward(&self, place: Vec2, ways: &[Way]) -> Option<Way> {
        let after = |&(x, y): &Way| self.left(place + mirror(Vec2::new(x as f32, y as f32)));
        let best = ways.iter().min_by(|a, b| after(a).total_cmp(&after(b)))?;
        (after(best) < self.left(place)).then_some(*best)
    }
}

//! Whether a /re/ hero with no corpses could jump its way to a goal, if nothing were in its way.
//! Every figure is rounded in the hero's favour.

use check::bot::Patience;
use check::prove::{Extent, Fixtures};
use pathfinding::directed::bfs::bfs_reach;
use re::SquareHero;
use rules::tick::TICK_SECONDS;
use sim::space::Vec2;

/// For sinking into things and being pushed out again, in tiles.
const SLACK: f32 = 0.15;

/// The most that a hero can make of one jump.
pub struct Envelope {
    /// From the hero's centre to its corner.
    reach: f32,
    gravity: f32,
    speed: f32,
    /// How far its centre can get above what it jumps from.
    rise: f32,
    /// How far it can go sideways before it must begin to come down.
    glide: f32,
}

impl Envelope {
    /// `bounce` is the share of its speed that a landing gives back, and `height` the level's.
    pub fn of(hero: &SquareHero, reach: f32, gravity: f32, bounce: f32, height: f32) -> Self {
        let (speed, jump) = (hero.speed.abs(), hero.jump_height.max(0.0));
        // A tumble or a bounce lifts it off the ground, and the grace time lets it jump from there.
        let hop = (*hero.tumble * reach).powi(2) / gravity + bounce.powi(2) * height;
        let rise = reach + hop + jump + SLACK;
        // A fall onto a corner turns at most half of its speed sideways.
        let glance = ((2.0 * gravity * height).sqrt() * (1.0 + bounce) / 2.0 - speed).max(0.0);
        let skid = glance.powi(2) / (2.0 * *hero.acceleration);
        let climb_seconds =
            (2.0 * jump / gravity).sqrt() + hero.grace_seconds.max(0.0) + 3.0 * TICK_SECONDS;
        Self {
            reach,
            gravity,
            speed,
            rise,
            glide: reach + speed * climb_seconds + skid + SLACK,
        }
    }

    /// Whether the centre can get from a foothold into `target`, or above it.
    fn carries(&self, from: &Extent, target: &Extent) -> bool {
        let gap = (target.low.x - from.high.x).max(from.low.x - target.high.x);
        let falling_seconds = (gap - self.glide).max(0.0) / self.speed;
        let top = from.high.y + self.rise - self.gravity * falling_seconds.powi(2) / 2.0;
        // This way round, a figure that is not a number counts for the hero.
        top.partial_cmp(&target.low.y) != Some(std::cmp::Ordering::Less)
    }
}

/// A hero that is below `abyss` is dead. It is false if the time runs out.
pub fn is_out_of_reach(
    fixtures: &Fixtures,
    envelope: &Envelope,
    start: Vec2,
    abyss: f32,
    patience: &mut Patience,
) -> bool {
    let point = |place| Extent {
        low: place,
        high: place,
    };
    // A top that is covered counts too, because a corner can catch on the seam.
    let tops = fixtures
        .walls
        .iter()
        .chain(&fixtures.solids)
        .map(|solid| (solid, Extent::of(solid)));
    let landings = tops
        .filter(|(_, top)| top.high.y + envelope.reach + SLACK >= abyss)
        .map(|(solid, top)| {
            let is_level = solid.shape().as_cuboid().is_some()
                && solid.pose_at(solid.centre).rotation.im.abs() < 1e-4;
            let way_in = Extent {
                low: Vec2::new(
                    top.low.x - envelope.reach,
                    if is_level { top.high.y } else { top.low.y },
                ),
                high: Vec2::new(top.high.x + envelope.reach, top.high.y),
            };
            (way_in, top)
        });
    let checkpoints = fixtures.checkpoints.iter().map(|stop| {
        (
            Extent::of(&stop.area).grown(envelope.reach + stop.roam),
            point(stop.place).grown(stop.roam),
        )
    });
    let (ways_in, mut footholds): (Vec<_>, Vec<_>) = landings.chain(checkpoints).unzip();
    let mut ahead = Vec::from_iter(0..ways_in.len());
    footholds.push(point(start));
    let mut reached = bfs_reach(ways_in.len(), |&from| {
        let is_in_reach = |to: &mut usize| envelope.carries(&footholds[from], &ways_in[*to]);
        Vec::from_iter(ahead.extract_if(.., is_in_reach))
    });
    let goals = fixtures.goals.iter();
    let goals = goals.map(|goal| Extent::of(&goal.area).grown(envelope.reach + goal.roam));
    reached.all(|from| {
        patience.lasts()
            && !goals
                .clone()
                .any(|goal| envelope.carries(&footholds[from], &goal))
    })
}

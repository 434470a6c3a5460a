use rules::{grid::Cell, run::Outcome, tick::TICK_SECONDS};
use serde::{Deserialize, Serialize};
use sim::animation::{self, Layout, Pose};
use sim::scripts::{prelude::*, the_one};
use sim::{Run, Terrain, hit_areas, mode::Standing, room_near, space::move_to};

static LAYOUT: Layout = Layout::new(include_str!("../layouts/penguin.ron"));

/// One of [`Cell::SIDES`].
pub type Way = (i32, i32);

/// The hero. It needs a collider as its child.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0ff768c5-80c3-48fb-bc1a-665598943331")]
#[visit(optional)]
pub struct Penguin {
    /// How fast it slides, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 60.0, step = 1.0)]
    pub speed: InheritableVariable<f32>,
    /// Its clips are idle, cheer, sink, and slide for north, south, east and west.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when it sets off.
    pub slide_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it stops at a bank.
    pub bump_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it falls into a hole.
    pub splash_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it reaches the fish.
    pub cheer_effect: InheritableVariable<Option<ModelResource>>,
    /// What is `Kept` lives through a reload of the scripts or of the level.
    #[reflect(hidden)]
    pub trip: Kept<Trip>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trip {
    pub slides: u32,
    pub outcome: Option<Outcome>,
    /// While it slides: which way, and where it will stop.
    pub slide: Option<(Way, Vec2)>,
    /// A press during a slide starts the next one.
    wish: Option<Way>,
    stick: (i32, i32),
}

impl Trip {
    /// A clear scores 1000, less one for each slide.
    pub fn standing(&self) -> Standing {
        let is_cleared = self.outcome == Some(Outcome::Cleared);
        Standing {
            outcome: self.outcome,
            score: u64::from(is_cleared) * 1000u64.saturating_sub(self.slides.into()),
            deaths: (self.outcome == Some(Outcome::Died)).into(),
        }
    }

    fn pose(&self) -> Pose {
        match (self.outcome, self.slide.map(|(way, _)| way)) {
            (None, None) => Pose::of("idle"),
            (None, Some((0, y))) => Pose::of("slide").facing(if y < 0 { "south" } else { "north" }),
            (None, Some((x, _))) => Pose::of("slide").facing(if x < 0 { "west" } else { "east" }),
            (Some(Outcome::Died), _) => Pose::of("sink"),
            (Some(_), _) => Pose::of("cheer"),
        }
    }
}

pub fn cell_at(terrain: &Terrain, place: Vec2) -> Cell {
    Cell::containing(terrain.to_grid(place))
}

/// The tiles that a slide passes over, up to the bank that stops it.
pub fn track(terrain: &Terrain, from: Cell, (x, y): Way) -> impl Iterator<Item = Cell> {
    let ahead = (1..).map(move |tiles| from.step(x * tiles, y * tiles));
    ahead.take_while(|&cell| !terrain.walls.is_wall(cell))
}

impl Penguin {
    pub fn of(graph: &Graph) -> Result<(Handle<Node>, &Self), GameError> {
        the_one(graph, "floe/penguin").map_err(GameError::str)
    }

    /// Stands it in the middle of the open tile that is nearest to `place`.
    pub(crate) fn put(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        let (node, _) = Self::of(graph)?;
        let terrain = Terrain::read(graph).map_err(GameError::str)?;
        let cell = cell_at(&terrain, room_near(graph, run, node, place)?);
        run.set_focus(terrain.to_world(cell.centre()));
        move_to(graph, node, run.focus());
        Ok(())
    }

    pub(crate) fn judge(&mut self, run: &mut Run) -> Option<Outcome> {
        let (outcome, effect) = run.events().iter().find_map(|event| match event {
            GameEvent::GoalReached => Some((Outcome::Cleared, &self.cheer_effect)),
            GameEvent::Hit { damage: 1.. } => Some((Outcome::Died, &self.splash_effect)),
            _ => None,
        })?;
        run.cue(effect, run.focus(), None);
        self.trip.outcome = Some(outcome);
        Some(outcome)
    }

    /// A way counts as it is pressed, and a stick is pressed from half way out.
    fn listen(&mut self, run: &Run) {
        let [x, y] = [run.input().x, run.input().y].map(|tilt| i32::from(tilt / 64).signum());
        let (old_x, old_y) = std::mem::replace(&mut self.trip.stick, (x, y));
        if x != 0 && x != old_x {
            self.trip.wish = Some((x, 0));
        } else if y != 0 && y != old_y {
            self.trip.wish = Some((0, y));
        }
    }

    fn set_off(&mut self, tick: &mut Tick, way: Way) -> GameResult {
        let terrain = Terrain::read(tick.graph).map_err(GameError::str)?;
        if let Some(stop) = track(&terrain, cell_at(&terrain, tick.place()), way).last() {
            self.trip.slide = Some((way, terrain.to_world(stop.centre())));
            self.trip.slides += 1;
            tick.run.cue(&self.slide_effect, tick.place(), None);
        }
        Ok(())
    }
}

impl Behaviour for Penguin {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        animation::show(tick.graph, *self.picture, &LAYOUT, self.trip.pose());
        if tick.run.is_over() {
            return Ok(());
        }
        self.listen(tick.run);
        if self.trip.slide.is_none()
            && let Some(way) = self.trip.wish.take()
        {
            self.set_off(tick, way)?;
        }
        let (from, mut to) = (tick.place(), tick.place());
        if let Some((_, stop)) = self.trip.slide {
            to += (stop - from).cap_magnitude(*self.speed * TICK_SECONDS);
            if (stop - to).norm() < 0.001 {
                (to, self.trip.slide) = (stop, None);
                tick.run.cue(&self.bump_effect, stop, None);
            }
        }
        move_to(tick.graph, tick.node, to);
        tick.run.set_focus(to);
        for area in hit_areas(tick.graph, tick.node) {
            tick.touch_along(&area, from, to);
        }
        Ok(())
    }
}

impl Declared for Penguin {
    fn role(&self) -> Option<Role> {
        Some(Role::Hero)
    }
}

impl_script!(Penguin);

use super::piece::PuzzlePiece;
use super::script::{Puzzle, visitors};
use dungeon_rules::puzzle::Hall;
use dungeon_rules::puzzle::plates::{Event, Pace, Plates};
use dungeon_rules::{Depth, Order};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{DungeonHero, Room, middle_of};
use serde::{Deserialize, Serialize};
use sim::animation::{Layout, Moment, Pose};
use sim::scripts::prelude::*;

static PLATE: Layout = Layout::new(include_str!("../../layouts/plate.ron"));

/// Four plates to get down at once. Their time is that of the shortest walk over them at the hero's
/// speed, and some to spare.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c4e2b71-6a05-4d38-b7f2-51e8a3d40005")]
#[visit(optional)]
pub struct PlatePuzzle {
    /// One line that tells the player what to do.
    pub hint: InheritableVariable<String>,
    /// Time to spare near the start of a dungeon, as a share of the walk's.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub early_spare: InheritableVariable<f32>,
    /// Time to spare in the middle of a dungeon, as a share of the walk's.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub middle_spare: InheritableVariable<f32>,
    /// Time to spare just before the boss, as a share of the walk's.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub late_spare: InheritableVariable<f32>,
    /// More time at any depth, for turning, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub spare_seconds: InheritableVariable<f32>,
    /// A piece with the clips up and down. The second plays as its time runs out.
    pub plate: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as a plate goes down.
    pub press_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as a plate comes up.
    pub rise_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    puzzle: Plates,
    depth: Option<Depth>,
    plates: Vec<Handle<Node>>,
}

impl Default for PlatePuzzle {
    fn default() -> Self {
        Self {
            hint: Default::default(),
            early_spare: 0.4.into(),
            middle_spare: 0.25.into(),
            late_spare: 0.1.into(),
            spare_seconds: 0.5.into(),
            plate: None.into(),
            press_effect: None.into(),
            rise_effect: None.into(),
            state: Kept::default(),
        }
    }
}

impl PlatePuzzle {
    pub fn puzzle(&self) -> &Plates {
        &self.state.puzzle
    }

    pub fn pace(&self, graph: &Graph) -> Result<Pace, GameError> {
        Ok(Pace {
            run_speed: *DungeonHero::of(graph)?.run_speed,
            spare_share: match self.state.depth {
                None | Some(Depth::Early) => *self.early_spare,
                Some(Depth::Middle) => *self.middle_spare,
                Some(Depth::Late) => *self.late_spare,
            },
            spare_seconds: *self.spare_seconds,
        })
    }
}

impl Puzzle for PlatePuzzle {
    fn generate(&mut self, order: &Order, hall: &mut Hall, _: &Catalogue) -> GameResult {
        self.state.puzzle = Plates::generate(order, hall);
        self.state.depth = Some(order.depth);
        Ok(())
    }

    fn put_pieces(&mut self, graph: &mut Graph, room: &mut Room) -> GameResult {
        let state = &mut *self.state;
        for plate in &state.puzzle.plates {
            state.plates.push(room.put(graph, &self.plate, plate.cell)?);
        }
        Ok(())
    }
}

impl Behaviour for PlatePuzzle {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let pace = self.pace(tick.graph)?;
        let State { puzzle, plates, .. } = &mut *self.state;
        if let Some(visitors) = visitors(tick.graph)? {
            for event in puzzle.tick(&visitors, pace) {
                let (effect, cell) = match event {
                    Event::Pressed(cell) => (&self.press_effect, cell),
                    Event::Rose(cell) => (&self.rise_effect, cell),
                };
                tick.run.cue(effect, middle_of(cell), None);
            }
            if puzzle.is_solved() {
                tick.run.report(GameEvent::RoomSolved);
            }
        } else {
            puzzle.finish();
        }
        let hold = puzzle.hold_ticks(pace);
        for (&node, plate) in plates.iter().zip(&puzzle.plates) {
            let pose = match plate.ticks_left {
                0 => Pose::of("up"),
                left => Pose::of("down").at(Moment::share(hold.saturating_sub(left), hold)),
            };
            PuzzlePiece::show(tick.graph, node, &PLATE, pose)?;
        }
        Ok(())
    }
}

impl_script!(PlatePuzzle);

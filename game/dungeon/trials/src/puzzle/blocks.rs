use super::block::{PuzzleBlock, Seat};
use super::piece::PuzzlePiece;
use super::script::{Puzzle, visitors};
use dungeon_rules::Order;
use dungeon_rules::puzzle::Hall;
use dungeon_rules::puzzle::blocks::{Blocks, Event, LIBRARY_FILE};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{Room, middle_of, party};
use rules::input::Button;
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::animation::{Layout, Pose};
use sim::problem::FileProblem;
use sim::scripts::prelude::*;

static BUTTON: Layout = Layout::new(include_str!("../../layouts/button.ron"));

/// Stones to push onto plates, on a board from the block library.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c4e2b71-6a05-4d38-b7f2-51e8a3d40006")]
#[visit(optional)]
pub struct BlockPuzzle {
    /// One line that tells the player what to do.
    pub hint: InheritableVariable<String>,
    /// How long a hero leans on a block before it moves, in seconds.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.01)]
    pub lean_seconds: InheritableVariable<f32>,
    /// A prefab with the Dungeon Puzzle Block script.
    pub block: InheritableVariable<Option<ModelResource>>,
    /// The prefab that marks where a block must go.
    pub socket: InheritableVariable<Option<ModelResource>>,
    /// The piece that sends the blocks home, with the clips up and down.
    pub button: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as a block moves.
    pub push_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at the button at a reset, and at each hero that it carries out.
    pub reset_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    puzzle: Blocks,
    blocks: Vec<Handle<Node>>,
    button: Handle<Node>,
}

impl Default for BlockPuzzle {
    fn default() -> Self {
        Self {
            hint: Default::default(),
            lean_seconds: 0.15.into(),
            block: None.into(),
            socket: None.into(),
            button: None.into(),
            push_effect: None.into(),
            reset_effect: None.into(),
            state: Kept::default(),
        }
    }
}

impl BlockPuzzle {
    pub fn puzzle(&self) -> &Blocks {
        &self.state.puzzle
    }

    fn show(&self, graph: &mut Graph, slides: bool) -> GameResult {
        let puzzle = self.puzzle();
        for (&node, &cell) in self.state.blocks.iter().zip(&puzzle.blocks) {
            let seat = match puzzle.sockets.contains(&cell) {
                true if puzzle.is_solved() => Seat::Sunk,
                true => Seat::Plate,
                false => Seat::Floor,
            };
            PuzzleBlock::bring(graph, node, (cell, seat), slides)?;
        }
        let pose = Pose::of(if puzzle.is_button_down() {
            "down"
        } else {
            "up"
        });
        PuzzlePiece::show(graph, self.state.button, &BUTTON, pose)
    }
}

impl Puzzle for BlockPuzzle {
    fn generate(&mut self, order: &Order, hall: &mut Hall, stock: &Catalogue) -> GameResult {
        let blame = |cause| GameError::str(FileProblem::new(LIBRARY_FILE, cause).to_string());
        let library = stock.library().map_err(blame)?;
        self.state.puzzle = Blocks::generate(order, hall, &library).map_err(blame)?;
        Ok(())
    }

    fn put_pieces(&mut self, graph: &mut Graph, room: &mut Room) -> GameResult {
        let state = &mut *self.state;
        for &cell in &state.puzzle.floor {
            room.sweep(graph, cell);
            // A hero who was stood in the pen might be on a side of a block that it has not earned.
            room.mark_dangerous(cell);
        }
        for &cell in &state.puzzle.sockets {
            room.put(graph, &self.socket, cell)?;
        }
        for &cell in &state.puzzle.homes {
            (state.blocks).push(room.put(graph, &self.block, cell)?);
        }
        state.button = room.put(graph, &self.button, state.puzzle.button)?;
        self.show(graph, false)
    }
}

impl Behaviour for BlockPuzzle {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let puzzle = &mut self.state.puzzle;
        let Some(visitors) = visitors(tick.graph)? else {
            let was_solved = puzzle.is_solved();
            puzzle.finish();
            return self.show(tick.graph, was_solved);
        };
        let is_reset_asked = party::holds(tick.graph, tick.run, Button::Restart);
        let events = puzzle.tick(&visitors, ticks_in(*self.lean_seconds), is_reset_asked);
        for &event in &events {
            let (effect, cell) = match event {
                Event::Pushed(cell) => (&self.push_effect, cell),
                Event::Reset => (&self.reset_effect, puzzle.button),
                Event::CarriedOut(hero) => {
                    let to = puzzle.porch;
                    tick.run.report(GameEvent::CarriedOut { hero, to });
                    (&self.reset_effect, to)
                }
            };
            tick.run.cue(effect, middle_of(cell), None);
        }
        if puzzle.is_solved() {
            tick.run.report(GameEvent::RoomSolved);
        }
        self.show(tick.graph, !events.contains(&Event::Reset))
    }
}

impl_script!(BlockPuzzle);

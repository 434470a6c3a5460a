use super::piece::{PuzzlePiece, put_solid};
use super::script::{Puzzle, visitors};
use dungeon_rules::puzzle::Hall;
use dungeon_rules::puzzle::braziers::{Braziers, Event};
use dungeon_rules::{Height, Order};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{Room, middle_of};
use serde::{Deserialize, Serialize};
use sim::animation::{Beat, Layout, Moment, Pose};
use sim::scripts::prelude::*;
use sim::space::mirror;

static BRAZIER: Layout = Layout::new(include_str!("../../layouts/brazier.ron"));

/// Four braziers to light in the order that a mural shows.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c4e2b71-6a05-4d38-b7f2-51e8a3d40003")]
#[visit(optional)]
pub struct BrazierPuzzle {
    /// One line that tells the player what to do.
    pub hint: InheritableVariable<String>,
    /// A solid piece, with a row for each colour, and the clips out and burn.
    pub brazier: InheritableVariable<Option<ModelResource>>,
    /// The prefab that holds the four symbols, five tiles wide.
    pub mural: InheritableVariable<Option<ModelResource>>,
    /// A piece with a row for each colour, and the clips dim and lit.
    pub symbol: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as a brazier is lit.
    pub lit_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at a brazier that is touched out of turn.
    pub wrong_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    puzzle: Braziers,
    braziers: Vec<Handle<Node>>,
    symbols: Vec<Handle<Node>>,
}

impl BrazierPuzzle {
    pub fn puzzle(&self) -> &Braziers {
        &self.state.puzzle
    }

    fn show(&self, graph: &mut Graph, tick: u32) -> GameResult {
        let puzzle = self.puzzle();
        for (&node, brazier) in self.state.braziers.iter().zip(&puzzle.braziers) {
            let colour = u32::from(brazier.colour.0);
            let is_lit = puzzle.is_lit(brazier.colour);
            let pose = Pose::of(if is_lit { "burn" } else { "out" }).variant(colour);
            let moment = Moment::Looping(Beat::at(tick).ahead(colour));
            PuzzlePiece::show(graph, node, &BRAZIER, pose.at(moment))?;
        }
        for (&node, &colour) in self.state.symbols.iter().zip(&puzzle.mural) {
            PuzzlePiece::light(graph, node, puzzle.is_lit(colour), colour.0)?;
        }
        Ok(())
    }
}

impl Puzzle for BrazierPuzzle {
    fn generate(&mut self, order: &Order, hall: &mut Hall, _: &Catalogue) -> GameResult {
        self.state.puzzle = Braziers::generate(order, hall);
        Ok(())
    }

    fn put_pieces(&mut self, graph: &mut Graph, room: &mut Room) -> GameResult {
        let state = &mut *self.state;
        for cell in state.puzzle.cells() {
            (state.braziers).push(put_solid(graph, room, &self.brazier, cell)?);
        }
        let middle = state.puzzle.mural_cell;
        (-2..=2).for_each(|dx| room.sweep(graph, middle.step(dx, 0)));
        room.put(graph, &self.mural, middle)?;
        for niche in [-1.5, -0.5, 0.5, 1.5] {
            let place = middle_of(middle) + mirror(Vec2::x() * niche);
            (state.symbols).push(room.put_at(graph, &self.symbol, place, Height(0))?);
        }
        self.show(graph, 0)
    }
}

impl Behaviour for BrazierPuzzle {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let puzzle = &mut self.state.puzzle;
        if let Some(visitors) = visitors(tick.graph)? {
            for event in puzzle.tick(&visitors) {
                let (effect, cell) = match event {
                    Event::Lit(cell) => (&self.lit_effect, cell),
                    Event::Wrong(cell) => (&self.wrong_effect, cell),
                };
                tick.run
                    .cue(effect, middle_of(cell) + Vec2::y() / 2.0, None);
            }
            if puzzle.is_solved() {
                tick.run.report(GameEvent::RoomSolved);
            }
        } else {
            puzzle.finish();
        }
        self.show(tick.graph, tick.run.tick())
    }
}

impl_script!(BrazierPuzzle);

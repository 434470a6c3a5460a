use super::piece::{PuzzlePiece, put_solid};
use super::script::{Puzzle, visitors};
use dungeon_rules::Order;
use dungeon_rules::puzzle::Hall;
use dungeon_rules::puzzle::runes::Runes;
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{Room, middle_of};
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;

/// A ring of stones to light. Touching one flips it and its neighbours.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c4e2b71-6a05-4d38-b7f2-51e8a3d40004")]
#[visit(optional)]
pub struct RunePuzzle {
    /// One line that tells the player what to do.
    pub hint: InheritableVariable<String>,
    /// A solid piece, with a row for each of four glyphs, and the clips dim and lit.
    pub rune: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at a stone that is touched.
    pub touch_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    puzzle: Runes,
    stones: Vec<Handle<Node>>,
}

impl RunePuzzle {
    pub fn puzzle(&self) -> &Runes {
        &self.state.puzzle
    }

    fn show(&self, graph: &mut Graph) -> GameResult {
        for (&node, rune) in self.state.stones.iter().zip(&self.puzzle().ring) {
            PuzzlePiece::light(graph, node, rune.is_lit, rune.glyph)?;
        }
        Ok(())
    }
}

impl Puzzle for RunePuzzle {
    fn generate(&mut self, order: &Order, hall: &mut Hall, _: &Catalogue) -> GameResult {
        self.state.puzzle = Runes::generate(order, hall);
        Ok(())
    }

    fn put_pieces(&mut self, graph: &mut Graph, room: &mut Room) -> GameResult {
        for cell in self.puzzle().cells() {
            (self.state.stones).push(put_solid(graph, room, &self.rune, cell)?);
        }
        self.show(graph)
    }
}

impl Behaviour for RunePuzzle {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let puzzle = &mut self.state.puzzle;
        if let Some(visitors) = visitors(tick.graph)? {
            for cell in puzzle.tick(&visitors) {
                let place = middle_of(cell) + Vec2::y() / 4.0;
                tick.run.cue(&self.touch_effect, place, None);
            }
            if puzzle.is_solved() {
                tick.run.report(GameEvent::RoomSolved);
            }
        } else {
            puzzle.finish();
        }
        self.show(tick.graph)
    }
}

impl_script!(RunePuzzle);

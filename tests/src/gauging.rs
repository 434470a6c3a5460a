//! Reach and difficulty.

use crate::playground::{Playground, engine};
use crate::proving::tile;
use check::difficulty::{Crowd, Difficulty};
use check::palette::Palette;
use check::reach::{Bodies, Reach};
use check::sketch::Draft;
use rules::sketch::Sketch;
use sim::space::Vec2;

/// At a column and row of the drawing, from its lower left tile.
pub fn bodies_at(reach: &Reach, x: i32, y: i32) -> Option<Bodies> {
    let mut ground = reach.ground.iter();
    let footing = ground.find(|it| tile(it.place) == Vec2::new(x as f32, y as f32));
    footing.map(|it| it.bodies)
}

impl Playground {
    /// The first answer that will do, or else the last.
    pub fn reach_until(&mut self, will_do: impl Fn(&Reach) -> bool) -> Reach {
        let mut latest = None;
        let keep = &mut |reach| will_do(latest.insert(reach));
        let limit = crate::proving::AMPLE;
        (game::TOOLBOX.reach_until(&mut self.engine, &self.level, limit, keep)).unwrap();
        latest.unwrap()
    }

    /// The model's answer.
    pub fn first_reach(&mut self) -> Reach {
        self.reach_until(|_| true)
    }
}

/// The figures for a drawing, or why there are none.
pub fn difficulty_of(
    palette: &Palette,
    drawing: &str,
    edit: impl FnOnce(&mut Draft),
) -> Result<Difficulty, String> {
    let (mut engine, folder) = (engine(), tempfile::tempdir().unwrap());
    let (sketch, file) = (
        Sketch::parse(drawing.as_bytes()),
        folder.path().join("a.rgs"),
    );
    let mut draft = Draft::from_sketch(&engine.assets(), palette, &sketch.unwrap()).unwrap();
    edit(&mut draft);
    draft.save_as(&file).unwrap();
    let level = engine.load(&file).unwrap();
    let measured = game::TOOLBOX.difficulty(&mut engine, &level, &[], Crowd::QUICK, &mut |_| {});
    measured.map_err(|error| error.to_string())
}

/// For each player, in the whole level.
pub fn mistakes(difficulty: &Difficulty) -> f32 {
    difficulty.sections.iter().map(|it| it.mistakes).sum()
}

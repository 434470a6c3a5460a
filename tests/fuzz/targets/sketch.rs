//! A level drawn as text.
#![no_main]

use rules::course::Course;
use rules::grid::{Cell, MAX_CELLS};
use rules::sketch::{MAX_THINGS, Mark, Sketch, SketchError};

fn drawn(sketch: &Sketch) -> String {
    let sign = |x, y| {
        let mark = sketch.marks.get(Cell { x, y });
        let known = Mark::ALL.iter().find(|(_, it)| Some(*it) == mark);
        known.map_or('.', |&(sign, _)| sign)
    };
    let row = |y| (0..sketch.marks.width()).map(move |x| sign(x, y));
    let rows = (0..sketch.marks.height()).rev();
    rows.flat_map(|y| row(y).chain(['\n'])).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = Sketch::parse(bytes);
    for variant in fuzz::as_saved_on_windows(bytes) {
        assert_eq!(Sketch::parse(&variant), read);
    }
    let sketch = match read {
        Ok(sketch) => sketch,
        Err(SketchError::UnknownCharacter { line, column, .. }) => {
            return assert!(line > 0 && column > 0 && line + column <= bytes.len() + 1);
        }
        Err(_) => return,
    };
    let marks = || sketch.marks.iter().map(|(_, mark)| mark);
    assert!((1..=MAX_CELLS).contains(&marks().count()));
    let things = marks().filter(|mark| !matches!(mark, Mark::Empty | Mark::Wall));
    assert!(things.count() <= MAX_THINGS);
    assert_eq!(
        Sketch::parse(drawn(&sketch).as_bytes()).as_ref(),
        Ok(&sketch)
    );

    let walls = sketch.walls();
    let mut covered = walls.map(|_| false);
    for block in walls.blocks() {
        for index in 0..block.width * block.height {
            let cell = block.corner.step(index % block.width, index / block.width);
            assert_eq!(covered.get(cell), Some(false), "blocks overlap");
            covered.set(cell, true);
        }
    }
    assert_eq!(covered, walls);

    if let Some(start) = sketch.cells_of(Mark::Start).next() {
        let goals: Vec<_> = sketch.cells_of(Mark::Goal).map(Cell::centre).collect();
        let length = Course::new(&walls, start.centre(), &goals).length();
        assert!(length.is_none_or(|length| length.is_finite() && length >= 0.0));
    }
});

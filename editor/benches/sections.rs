//! How long the real editor, with no window, takes to move a large section. `./dev bench editor` runs it.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../tests/editing/designer.rs"]
mod designer;

use designer::Project;
use fyrox::gui::message::KeyCode;
use fyrox::gui::widget::WidgetMessage;
use std::process::Command;
use std::time::Instant;

const LEVEL: &str = "data/levels/re/large.rgs";
const REPEATS: i32 = 9;

/// 120 by 40 tiles. The section has ten rows of ledges with 20 coins each.
fn drawing() -> String {
    let mark = |x: i32, y: i32| match (x, y) {
        (0 | 119, _) | (_, 0) => '#',
        (1, 1) => '@',
        (118, 1) => 'G',
        (4..104, 3..33) if y % 3 == 0 && x % 5 != 0 => '#',
        (4..104, 3..33) if y % 3 == 1 && x % 5 == 2 => 'o',
        _ => '.',
    };
    let row = |y| (0..120).map(move |x| mark(x, y)).chain(['\n']);
    (0..40).rev().flat_map(row).collect()
}

/// Each time takes in three frames of the editor, the first of which has the answer.
fn report(what: &str, mut work: impl FnMut(i32)) {
    let mut seconds = Vec::from_iter((1..=REPEATS).map(|turn| {
        let started = Instant::now();
        work(turn);
        started.elapsed().as_secs_f64()
    }));
    seconds.sort_by(f64::total_cmp);
    let figure = format!("{:.3} s", seconds[seconds.len() / 2]);
    println!("{what:<46}{figure:>34}  0.2 s");
}

fn main() {
    let project = Project::new();
    std::fs::write("large.txt", drawing()).unwrap();
    let mut sketch = Command::new(desktop_tests::built("executor", "keepsake").unwrap());
    let sketch = sketch.args(["sketch", "large.txt", "--mode", "re", "--out", LEVEL]);
    assert!(sketch.output().unwrap().status.success());
    project.edit(LEVEL, |designer| {
        designer.drag((4, 32), (103, 3));
        assert_eq!(designer.selected().len(), 200);
        report("100×30 tiles and 200 things, nudged", |_| {
            designer.key(KeyCode::ArrowRight, false)
        });
        designer.start_drag((50, 20), (50, 20));
        report("the same, dragged by a tile", |turn| {
            designer.mouse((50 - turn, 20), |pos| WidgetMessage::MouseMove {
                pos,
                state: Default::default(),
            })
        });
        assert!(designer.tile_of("Coin").0 % 5 == 2);
    });
}

//! Both solvers on every board of a file, one after the other. Run it with `./dev bench FILE`.

use anyhow::{Context, ensure};
use sokoban::report::Attempt;
use sokoban::{Board, Limits};
use soukoban::solver::{Algorithm, Solver, Strategy};
use std::fmt;
use std::sync::mpsc;
use std::time::{Duration, Instant};

struct Timing {
    pushes: Option<u32>,
    seconds: f64,
}

impl fmt::Display for Timing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pushes = self.pushes.map_or("-".into(), |pushes| pushes.to_string());
        write!(out, "{pushes:>10} {:>10.4}", self.seconds)
    }
}

fn time_ours(board: &Board, limit: Duration) -> Timing {
    let limits = Limits {
        time: Some(limit),
        ..Limits::default()
    };
    let Attempt {
        pushes, seconds, ..
    } = Attempt::on(0, Ok(board.clone()), limits);
    Timing { pushes, seconds }
}

fn time_soukoban(board: &Board, limit: Duration) -> Timing {
    let Ok(map) = board.to_string().parse() else {
        return Timing {
            pushes: None,
            seconds: 0.0,
        };
    };
    let started = Instant::now();
    let solver = &Solver::new(map, Strategy::PushOptimal);
    let set_up = started.elapsed();
    let (done, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            _ = finished.recv_timeout(limit.saturating_sub(set_up));
            solver.request_stop();
        });
        // Starting the watchdog is not counted against it.
        let started = Instant::now();
        let pushes = solver
            .search(Algorithm::AStar)
            .ok()
            .map(|actions| actions.shifts() as u32);
        let seconds = (set_up + started.elapsed()).as_secs_f64();
        drop(done);
        Timing { pushes, seconds }
    })
}

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments
        .next()
        .context("usage: ./dev bench FILE [SECONDS]")?;
    let seconds = arguments.next().map_or(Ok(10.0), |text| text.parse());
    let limit = Duration::try_from_secs_f64(seconds.context("SECONDS is no number")?)?;
    let bytes = std::fs::read(&file).with_context(|| file.clone())?;
    let boards = sokoban::read_boards(&bytes);
    let count = boards.len();
    ensure!(count > 0, "{file} holds no board");

    println!("level   Keepsake    seconds   soukoban    seconds");
    let mut rows = Vec::new();
    for (level, board) in (1..).zip(boards) {
        match board {
            Ok(board) => {
                let (ours, theirs) = (time_ours(&board, limit), time_soukoban(&board, limit));
                println!("{level:>5} {ours} {theirs}");
                rows.push((ours, theirs));
            }
            Err(error) => println!("{level:>5}   invalid: {error}"),
        }
    }

    let ours = rows.iter().filter(|row| row.0.pushes.is_some()).count();
    let theirs = rows.iter().filter(|row| row.1.pushes.is_some()).count();
    println!("Of {count} boards, at {limit:?} each, Keepsake solved {ours} and soukoban {theirs}.");
    rows.retain(|(ours, theirs)| ours.pushes.is_some() && theirs.pushes.is_some());
    let mut ratios: Vec<_> = rows
        .iter()
        .map(|(ours, theirs)| theirs.seconds / ours.seconds)
        .collect();
    ratios.sort_by(f64::total_cmp);
    if let Some(median) = ratios.get(ratios.len() / 2) {
        let ours: f64 = rows.iter().map(|row| row.0.seconds).sum();
        let theirs: f64 = rows.iter().map(|row| row.1.seconds).sum();
        let differing = rows
            .iter()
            .filter(|row| row.0.pushes != row.1.pushes)
            .count();
        println!(
            "On the {} that both solved: {ours:.2} s against {theirs:.2} s, {:.0}× its speed (target 10×), \
             {median:.0}× on the median board. The counts differ on {differing}.",
            rows.len(),
            theirs / ours
        );
    }
    Ok(())
}

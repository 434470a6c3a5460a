use crate::headless::Headless;
use crate::prove::{self, clear_check, impossible};
use crate::reflect::Content;
use crate::rooms;
use game::assets::FileProblem;
use game::dungeon::Drawing;
use game::sim::Level;
use game::space::Vec2;
use rules::input::Input;
use rules::playtest::Place;
use rules::proof::{Answer, ClearCheck, Progress, Prover};
use rules::replay::Replay;
use rules::run::Setup;
use std::path::Path;
use std::time::Duration;

/// The clear check, for a level or a room that may be half built. A level may have several proofs
/// on offer, and the first that still holds wins.
pub fn prove(
    headless: &mut Headless,
    file: &Path,
    proofs: &[Replay],
    limit: Duration,
    progress: &mut dyn FnMut(Progress),
) -> Result<ClearCheck, FileProblem> {
    let scene = headless.assets().scene(file)?;
    let content = Content::of(&scene.graph);
    let room = Drawing::read(content.graph, content.root).ok();
    if let Some(room) = &room
        && let Some(flaw) = room.layout.flaws().into_iter().next()
    {
        let place = flaw.cell.map(|cell| room.place_of(cell).into());
        return Ok(impossible(flaw.advice, place));
    }
    let level = match started(headless, file) {
        Ok(level) => level,
        Err(problem) => {
            // A dungeon is also kept from starting by a room or a style.
            let cause = match problem.file == file {
                true => problem.cause,
                false => problem.to_string(),
            };
            return Ok(impossible(format!("It cannot be played: {cause}."), None));
        }
    };
    let Some(room) = room else {
        return prove_level(headless, &level, proofs, limit, progress);
    };
    let purposes = &room.layout.purposes;
    let mut check = prove::room::clear_check(headless, &level, purposes, limit, progress)?;
    let origin = rooms::origin_of(content);
    rooms::shift(&mut check.trail, origin);
    if let Answer::NotFound { stuck_at, .. } = &mut check.answer {
        *stuck_at = Place::from(Vec2::from(*stuck_at) + origin);
    }
    Ok(check)
}

/// The level, if it gets through its first tick.
fn started(headless: &mut Headless, file: &Path) -> Result<Level, FileProblem> {
    let level = headless.load(file)?;
    (headless.start(&level, Setup::default())?).step(Input::default())?;
    Ok(level)
}

fn prove_level(
    headless: &mut Headless,
    level: &Level,
    proofs: &[Replay],
    limit: Duration,
    progress: &mut dyn FnMut(Progress),
) -> Result<ClearCheck, FileProblem> {
    let (last, earlier) = proofs.split_last().unzip();
    for proof in earlier.unwrap_or_default() {
        let check = clear_check(headless, level, Some(proof), Duration::ZERO, progress)?;
        if matches!(
            check.answer,
            Answer::Cleared {
                by: Prover::StoredProof,
                ..
            }
        ) {
            return Ok(check);
        }
    }
    clear_check(headless, level, last, limit, progress)
}

//! Taking in a file that is dropped on the game: a pack, a replay or a save.

use super::{packs, questions};
use crate::lineup::Lineup;
use crate::request::{ForRun, ForScreens, Request};
use crate::screen::{Question, Screen};
use rules::pack::is_pack;
use rules::replay::{Library, Replay};
use rules::save::{Save, Unusable};
use std::path::Path;

/// Where the player is when it arrives.
pub struct Moment<'a> {
    pub screen: &'a Screen,
    pub has_run: bool,
}

fn name_of(file: &Path) -> String {
    (file.file_name().unwrap_or_default().display()).to_string()
}

fn refusal(file: &Path, cause: impl std::fmt::Display) -> Vec<Request> {
    let name = name_of(file);
    vec![Request::Warn(format!("{name} was not added: {cause}."))]
}

/// A run goes on. Between runs, what has come is shown.
pub fn take_in(lineup: Lineup, file: &Path, home: &Path, moment: Moment) -> Vec<Request> {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let taken = match extension.to_str() {
        _ if is_pack(file) => pack(lineup, file, home, &moment),
        Some("replay") => replay(file, home, &moment),
        Some("json") => save(lineup, file, &moment),
        _ => Err(refusal(file, "it is not a pack, a replay or a save")),
    };
    let log = Request::Log(format!("Dropped: {}", file.display()));
    taken.map_or_else(
        |refusal| refusal,
        |requests| {
            let renew = Request::Screens(ForScreens::ReadListsAgain);
            [log, renew].into_iter().chain(requests).collect()
        },
    )
}

type Taken = Result<Vec<Request>, Vec<Request>>;

fn pack(lineup: Lineup, file: &Path, home: &Path, moment: &Moment) -> Taken {
    let news = packs::take_in(lineup, file, home).map_err(|cause| refusal(file, cause))?;
    let show = (*moment.screen == Screen::Title).then_some(Request::Show(Screen::Shared));
    Ok([Request::Aside(news)].into_iter().chain(show).collect())
}

fn replay(file: &Path, home: &Path, moment: &Moment) -> Taken {
    let keep = |replay: Replay| Library::in_home(home).add_download(&replay, file);
    let kept = (Replay::read(file).and_then(keep)).map_err(|it| refusal(file, it.cause))?;
    Ok(vec![match moment.screen {
        Screen::Title | Screen::Replays(_) | Screen::Shared => Request::Run(ForRun::OpenCard(kept)),
        _ => Request::Aside(format!("{} is now under Replays.", name_of(file))),
    }])
}

fn save(lineup: Lineup, file: &Path, moment: &Moment) -> Taken {
    if moment.has_run {
        return Err(refusal(file, "a save cannot be loaded during a run"));
    }
    match Save::read(file, &lineup.save_formats()) {
        Ok(Ok(_)) => Ok(questions::ask(Question::Load(file.into()))),
        Ok(Err(Unusable::Newer)) => Err(refusal(file, "it is from a newer Keepsake")),
        Ok(Err(Unusable::Damaged)) => Err(refusal(file, "it is not a save, or is damaged")),
        Err(error) => Err(refusal(file, error)),
    }
}

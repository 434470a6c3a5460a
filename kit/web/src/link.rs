//! What the page's address asks for.

use rules::day::Day;
use rules::launch::Opening;
use rules::replay::Replay;
use serde::Deserialize;
use shell::lineup::Lineup;
use std::path::PathBuf;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./link.js")]
extern "C" {
    /// A [`Link`] as JSON.
    #[wasm_bindgen(js_name = followedLink)]
    fn followed_link() -> String;
}

/// The page has fetched any file that it names.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Link {
    Plain,
    Mode {
        name: Option<String>,
        day: Option<String>,
    },
    Pack(PathBuf),
    Watch(PathBuf),
    Race(PathBuf),
    Drive(PathBuf),
    /// With what to tell the player.
    Broken(String),
}

/// Or else what to tell the player on the title.
pub fn opening(lineup: Lineup) -> Result<Opening, String> {
    let replay = |file: PathBuf| {
        Replay::read(&file).map_err(|it| format!("The link's replay cannot be used: {}.", it.cause))
    };
    let day_of =
        |text| Day::try_from(text).map_err(|_| "The link's day is not a date such as 2026-12-25.");
    Ok(
        match serde_json::from_str(&followed_link()).map_err(|it| it.to_string())? {
            Link::Plain => Opening::Title,
            Link::Mode { name, day } => {
                let daily = lineup.on_the_title().find(|it| it.manner().is_daily);
                let name = name.or(daily.map(|it| it.name().into()));
                Opening::Mode(name.unwrap_or_default(), day.map(day_of).transpose()?)
            }
            Link::Pack(file) => Opening::Dropped(file),
            Link::Watch(file) => Opening::Replay(replay(file)?),
            Link::Race(file) => Opening::Race(replay(file)?),
            Link::Drive(file) => Opening::Driven(replay(file)?),
            Link::Broken(trouble) => return Err(trouble),
        },
    )
}

//! The page's style sheet, and the game's own pictures and font, built into the program.

use super::problem::Problem;
use super::request::Path;
use axum::http::header;
use axum::response::IntoResponse;

/// Each file's path from the project, with its contents.
macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../../../", $path)))),*]
    };
}

const FILES: &[(&str, &[u8])] = files![
    "leaderboard/templates/style.css",
    "data/fonts/keepsake.ttf",
    "data/fonts/OFL.txt",
    "data/sprites/dungeon/trophy.png",
    "data/sprites/title/castle.png",
    "data/sprites/title/cliff.png",
    "data/sprites/title/sky.png",
    "data/sprites/ui/button.png",
    "data/sprites/ui/button_focus.png",
    "data/sprites/ui/hood.png",
    "data/sprites/ui/inset.png",
    "data/sprites/ui/lock.png",
    "data/sprites/ui/logo.png",
    "data/sprites/ui/panel.png",
    "data/sprites/ui/small_medals.png",
    "data/sprites/ui/trophy_empty.png",
];

pub async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, Problem> {
    let found = (FILES.iter()).find(|(path, _)| path.rsplit('/').next() == Some(&name));
    let &(_, bytes) = found.ok_or(Problem::NotFound("file"))?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("png") => "image/png",
        Some("ttf") => "font/ttf",
        _ => "text/plain; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "max-age=3600"),
    ];
    Ok((headers, bytes))
}

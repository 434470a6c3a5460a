//! Starting the engine on the page's canvas.

use crate::page::{self, Page};
use crate::{assets::Assets, data, home, link, post, storage::BrowserStorage};
use fyrox::core::web_sys::HtmlCanvasElement;
use fyrox::engine::{GraphicsContextParams, executor::Executor};
use fyrox::event_loop::EventLoop;
use fyrox::platform::web::WindowAttributesExtWebSys;
use fyrox::window::WindowAttributes;
use rules::launch::Launch;
use shell::{Game, SharedFileNews, lineup::Lineup};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = canvas)]
    static CANVAS: HtmlCanvasElement;
}

/// Returns at once. The page has fetched the first part of the data, and opened its storage.
pub fn main(lineup: Lineup) {
    std::panic::set_hook(Box::new(|panic| page::crash(&panic.to_string())));
    if let Err(problem) = run(lineup) {
        page::crash(&problem);
    }
}

fn run(lineup: Lineup) -> Result<(), String> {
    if !rules::files::use_storage(&BrowserStorage) {
        return Err("a file was used too early".into());
    }
    shell::browser::use_browser(Page::open());
    data::unpack_first().map_err(|error| format!("its data is damaged ({error})"))?;
    let mut launch = Launch {
        home: home::FOLDER.into(),
        ..Launch::default()
    };
    match link::opening(lineup) {
        Ok(opening) => launch.opening = opening,
        Err(trouble) => launch.notice = Some(trouble),
    }

    let canvas = CANVAS.with(Clone::clone);
    let mut executor = Executor::from_params(
        Some(EventLoop::new().map_err(|error| error.to_string())?),
        GraphicsContextParams {
            window_attributes: (WindowAttributes::default().with_title("Keepsake"))
                .with_canvas(Some(canvas)),
            ..Default::default()
        },
    );
    // Otherwise the engine takes longer steps when it lags, and the run could not be replayed.
    executor.set_throttle_threshold(f32::INFINITY);
    Assets::install(&executor);
    loaders::install(&executor);
    let news = SharedFileNews::default();
    loaders::use_stand_ins(&executor, {
        let news = news.clone();
        move |problem| news.lock().note_stand_in(problem)
    });
    let game = Game::new(lineup, launch, Default::default(), news, Default::default());
    executor.add_plugin(game.with_courier(post::start(
        home::FOLDER.into(),
        lineup.roster.for_courier(),
    )));
    executor.run();
    Ok(())
}

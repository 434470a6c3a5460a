//! What the game asks of the page.

use crate::data;
use fyrox::core::log::{Log, LogMessage, MessageKind};
use fyrox::core::parking_lot::Mutex;
use rules::save::Change;
use shell::browser::{Browser, Data, Tidings};
use sim::space::Vec2;
use std::sync::mpsc::{Receiver, channel};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./tidings.js")]
extern "C" {
    /// A list of [`Tidings`] as JSON, unless it would be empty.
    #[wasm_bindgen(js_name = takeTidings)]
    fn take_tidings() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = pageSize)]
    fn page_size() -> Vec<f32>;
    #[wasm_bindgen(js_name = isFullScreen)]
    fn is_full_screen() -> bool;
    #[wasm_bindgen(js_name = toggleFullScreen)]
    fn toggle_full_screen();
}

#[wasm_bindgen(raw_module = "./keys.js")]
extern "C" {
    #[wasm_bindgen(js_name = keySigns)]
    fn key_signs() -> String;
}

#[wasm_bindgen(raw_module = "./exchange.js")]
extern "C" {
    #[wasm_bindgen(js_name = offerFile)]
    fn offer_file(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = askForFile)]
    fn ask_for_file();
    #[wasm_bindgen(js_name = askForText)]
    fn ask_for_text(question: &str, answer: &str) -> Option<String>;
    fn copy(text: &str);
}

#[wasm_bindgen(raw_module = "./tabs.js")]
extern "C" {
    #[wasm_bindgen(js_name = handOver)]
    fn hand_over(changes: &str);
    #[wasm_bindgen(js_name = handOverIfEnded)]
    fn hand_over_if_ended(changes: &str);
}

#[wasm_bindgen(raw_module = "./overlays.js")]
extern "C" {
    /// Puts the problem in place of the game.
    pub fn crash(problem: &str);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

pub struct Page {
    /// The engine writes all of it to the console alike, errors too.
    log: Mutex<Receiver<LogMessage>>,
}

impl Page {
    pub fn open() -> &'static Self {
        let (listener, log) = channel();
        Log::add_listener(listener);
        Box::leak(Box::new(Self { log: log.into() }))
    }
}

impl Browser for Page {
    fn has(&self, needed: Data) -> bool {
        data::has(needed)
    }

    fn take_tidings(&self) -> Vec<Tidings> {
        let log = self.log.lock();
        (log.try_iter().filter(|it| it.kind == MessageKind::Error))
            .for_each(|it| error(&it.content));
        let all: Vec<serde_json::Value> =
            (take_tidings().and_then(|it| serde_json::from_str(&it).ok())).unwrap_or_default();
        let read = |it| {
            serde_json::from_value(it)
                .map_err(|it| error(&it.to_string()))
                .ok()
        };
        all.into_iter().filter_map(read).collect()
    }

    fn size(&self) -> Vec2 {
        Vec2::from_vec(page_size())
    }

    fn key_signs(&self) -> Vec<(String, char)> {
        serde_json::from_str(&key_signs()).unwrap_or_default()
    }

    fn offer_file(&self, name: &str, bytes: &[u8]) {
        offer_file(name, bytes);
    }

    fn ask_for_file(&self) {
        ask_for_file();
    }

    fn ask_for_text(&self, question: &str, answer: &str) -> Option<String> {
        ask_for_text(question, answer)
    }

    fn copy(&self, text: &str) {
        copy(text);
    }

    fn is_full_screen(&self) -> bool {
        is_full_screen()
    }

    fn toggle_full_screen(&self) {
        toggle_full_screen();
    }

    fn hand_over(&self, unsaved: &[Change]) {
        serde_json::to_string(unsaved)
            .iter()
            .for_each(|it| hand_over(it));
    }

    fn hand_over_if_ended(&self, unsaved: &[Change]) {
        serde_json::to_string(unsaved)
            .iter()
            .for_each(|it| hand_over_if_ended(it));
    }

    fn give_up(&self, reason: &str) {
        crash(reason);
    }
}

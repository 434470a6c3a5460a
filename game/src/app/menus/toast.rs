//! Short notices that show over any screen, one after another.

use crate::app::App;
use fyrox::core::log::Log;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A notice stays for as long as a slow reader needs.
const READING_TIME_PER_CHARACTER: Duration = Duration::from_millis(70);
const SAVE_RETRY_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Aside,
    Warning,
}

#[derive(Default)]
pub struct Toast {
    waiting: VecDeque<(Tone, String)>,
    shown_since: Option<Instant>,
}

impl Toast {
    pub fn push(&mut self, tone: Tone, text: String) {
        self.waiting.push_back((tone, text));
    }

    /// For a notice that is no longer true.
    pub fn withdraw(&mut self, text: &str) {
        if self.waiting.front().is_some_and(|(_, shown)| shown == text) {
            self.shown_since = None;
        }
        self.waiting.retain(|(_, waiting)| waiting != text);
    }

    pub fn current(&mut self) -> Option<(Tone, String)> {
        let (tone, text) = self.waiting.front()?;
        if self.shown_since.get_or_insert_with(Instant::now).elapsed()
            < READING_TIME_PER_CHARACTER * text.len() as u32
        {
            return Some((*tone, text.clone()));
        }
        self.shown_since = None;
        self.waiting.pop_front()
    }
}

impl App<'_, '_, '_> {
    /// Retries a failed save now and then, and passes on what the save and the options have to say.
    pub fn tend_save(&mut self) {
        if Instant::now() >= self.services.next_save_retry {
            self.services.store.retry();
            self.services.next_save_retry = Instant::now() + SAVE_RETRY_INTERVAL;
        }
        let of_save = self
            .services
            .store
            .take_notices()
            .into_iter()
            .map(|it| it.to_string());
        for notice in of_save.chain(self.services.options.take_notices()) {
            self.warn(notice);
        }
    }

    /// Tells the player, the log and the terminal.
    pub fn warn(&mut self, text: String) {
        Log::warn(&text);
        eprintln!("keepsake: {text}");
        self.services.toast.push(Tone::Warning, text);
    }
}

//! Short notices that show over any screen, one after another.

use crate::host::BuildStatus;
use fyrox::core::log::Log;
use pixel::ui::Panel;
use rules::clock::Instant;
use std::collections::VecDeque;
use std::time::Duration;

pub const PANEL: &str = "data/ui/notice.ui";

/// A notice stays for as long as a slow reader needs.
const READING_TIME_PER_CHARACTER: Duration = Duration::from_millis(70);
/// A shorter wait for files would only make the notice flicker.
const UNREMARKED_WAIT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Aside,
    Warning,
}

#[derive(Default)]
pub struct Notices {
    waiting: VecDeque<(Tone, String)>,
    shown_since: Option<Instant>,
    loading_since: Option<Instant>,
}

impl Notices {
    pub fn push(&mut self, tone: Tone, text: String) {
        self.waiting.push_back((tone, text));
    }

    /// Tells the player, the log and the terminal.
    pub fn warn(&mut self, text: String) {
        Log::warn(&text);
        eprintln!("keepsake: {text}");
        self.push(Tone::Warning, text);
    }

    /// For a notice that is no longer true.
    pub fn withdraw(&mut self, text: &str) {
        if self.waiting.front().is_some_and(|(_, shown)| shown == text) {
            self.shown_since = None;
        }
        self.waiting.retain(|(_, waiting)| waiting != text);
    }

    /// How a build stands, or else that files are slow to come, or else the oldest notice.
    pub fn current(&mut self, build: &BuildStatus, is_loading: bool) -> Option<(Tone, String)> {
        self.loading_since = is_loading.then(|| self.loading_since.unwrap_or_else(Instant::now));
        Some(match build {
            BuildStatus::Building { total: 0, .. } => (Tone::Aside, "Building the scripts…".into()),
            BuildStatus::Building { done, total } => (
                Tone::Aside,
                format!("Building the scripts… {done} of {total}"),
            ),
            BuildStatus::NeedsRestart(why) => (Tone::Warning, why.clone()),
            BuildStatus::Failed(error) => (
                Tone::Warning,
                format!("The scripts did not build, so the old ones play on.\n{error}"),
            ),
            BuildStatus::UpToDate if self.is_loading_slowly() => (Tone::Aside, "Loading…".into()),
            BuildStatus::UpToDate => return self.oldest(),
        })
    }

    pub fn is_loading_slowly(&self) -> bool {
        (self.loading_since).is_some_and(|it| it.elapsed() >= UNREMARKED_WAIT)
    }

    fn oldest(&mut self) -> Option<(Tone, String)> {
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

/// In the smallest of its tone's boxes that has room for it.
pub fn show(panel: &mut Panel, tone: Tone, text: &str) {
    const BOXES: [&str; 3] = ["Aside", "WideAside", "Warning"];
    let fitting = |name: &&str| tone == Tone::Aside || *name == "Warning";
    for shown in BOXES.into_iter().filter(fitting) {
        let words = format!("{shown}Text");
        for name in BOXES {
            panel.set_visible(name, name == shown);
        }
        panel.set_text(&words, text);
        panel.lay_out();
        if panel.has_room_for_text(&words) {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wait_that_lasts_is_remarked_on() {
        let (mut notices, build) = (Notices::default(), BuildStatus::UpToDate);
        assert_eq!(notices.current(&build, true), None);
        notices.loading_since = Instant::now().checked_sub(UNREMARKED_WAIT);
        let loading = Some((Tone::Aside, "Loading…".into()));
        assert_eq!(notices.current(&build, true), loading);
        assert_eq!(notices.current(&build, false), None);
    }
}

//! Short notices that show over any screen, one after another.

use crate::host::BuildStatus;
use fyrox::core::log::Log;
use fyrox::resource::texture::TextureResource;
use pixel::ui::Panel;
use rules::clock::Instant;
use std::collections::VecDeque;
use std::time::Duration;

pub const PANEL: &str = "data/ui/notice.ui";

/// A notice stays for as long as a slow reader needs.
const READING_TIME_PER_CHARACTER: Duration = Duration::from_millis(70);
/// A shorter wait for files would only make the notice flicker.
const UNREMARKED_WAIT: Duration = Duration::from_millis(500);
/// A keepsake's name is short, but its picture is to be looked at too.
const TIME_FOR_A_PICTURE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq)]
pub enum Tone {
    Aside,
    /// Of a keepsake that has been won, with its picture.
    Prize(TextureResource),
    /// Only for what has gone wrong.
    Warning,
}

#[derive(Default)]
pub(crate) struct Notices {
    waiting: VecDeque<(Tone, String)>,
    shown_since: Option<Instant>,
    loading_since: Option<Instant>,
}

impl Notices {
    pub fn push(&mut self, tone: Tone, text: String) {
        self.waiting.push_back((tone, text));
    }

    /// Tells the player, the log and the terminal.
    pub fn announce(&mut self, tone: Tone, text: String) {
        match tone {
            Tone::Warning => Log::warn(&text),
            _ => Log::info(&text),
        }
        eprintln!("keepsake: {text}");
        self.push(tone, text);
    }

    pub fn warn(&mut self, text: String) {
        self.announce(Tone::Warning, text);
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
        let mut time = READING_TIME_PER_CHARACTER * text.len() as u32;
        if let Tone::Prize(_) = tone {
            time += TIME_FOR_A_PICTURE;
        }
        if self.shown_since.get_or_insert_with(Instant::now).elapsed() < time {
            return Some((tone.clone(), text.clone()));
        }
        self.shown_since = None;
        self.waiting.pop_front()
    }
}

/// In the smallest of its tone's boxes that has room for it, or else in the largest.
pub fn show(panel: &mut Panel, tone: &Tone, text: &str) {
    const BOXES: [&str; 5] = ["Prize", "Aside", "WideAside", "LongAside", "Warning"];
    let boxes = match tone {
        Tone::Prize(picture) if panel.has("Prize") => {
            panel.set_picture("PrizePicture", Some(picture.clone()));
            &BOXES[..1]
        }
        Tone::Prize(_) | Tone::Aside => &BOXES[1..4],
        Tone::Warning => &BOXES[4..],
    };
    for &shown in boxes {
        if !panel.has(shown) {
            continue;
        }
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

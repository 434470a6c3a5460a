//! The modes as the window has them.

use crate::keepsakes::Won;
use crate::presented::Presented;
use crate::screen::Screen;
use pixel::ui::Panel;
use rules::save::SaveFormat;
use sim::roster::Roster;

#[derive(Clone, Copy)]
pub struct Lineup {
    pub roster: Roster,
    /// The roster's modes again, in the order of the title screen.
    pub modes: &'static [&'static dyn Presented],
    /// The names of those that are played only when they are asked for by name, or are another's annex.
    pub off_the_title: &'static [&'static str],
}

impl Lineup {
    pub fn named(self, name: &str) -> Option<&'static dyn Presented> {
        self.modes.iter().copied().find(|mode| mode.name() == name)
    }

    pub fn on_the_title(self) -> impl Iterator<Item = &'static dyn Presented> {
        (self.modes.iter().copied()).filter(move |mode| !self.off_the_title.contains(&mode.name()))
    }

    /// If this is a page of an [annex](Presented::annex), the mode that it is opened from.
    pub(crate) fn host_of(self, screen: &Screen) -> Option<&'static dyn Presented> {
        let Screen::Page { mode, .. } = screen else {
            return None;
        };
        (self.on_the_title()).find(|it| it.annex().is_some_and(|annex| annex.name() == mode))
    }

    /// A shared screen may have a widget for each mode, named after it, as in `Row1/maze`.
    pub(crate) fn show_only(self, panel: &mut Panel, scope: &str, mode: Option<&dyn Presented>) {
        for name in self.modes.iter().map(|it| it.name()) {
            panel.set_visible(
                &format!("{scope}{name}"),
                mode.is_some_and(|it| it.name() == name),
            );
        }
    }

    pub fn save_formats(self) -> Vec<SaveFormat> {
        let keepers = self.modes.iter().filter_map(|mode| mode.keeper());
        let formats = keepers.map(|keeper| keeper.format());
        formats.chain([SaveFormat::of::<Won>()]).collect()
    }
}

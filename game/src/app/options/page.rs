//! The options' first page, the credits, and the question before a reset.

use crate::app::menus::toast::Tone;
use crate::app::{App, Screen};
use crate::ui::{Menu, MenuInput, Panel};
use crate::view::MenuSound;
use fyrox::core::log::Log;
use fyrox::plugin::error::GameResult;
use rules::options::{Percent, Setting, Step};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OptionsPage {
    Main,
    Controls,
    Credits,
    Reset,
}

impl OptionsPage {
    pub fn file(self) -> &'static str {
        match self {
            Self::Main => "data/ui/options/main.ui",
            Self::Controls => "data/ui/options/controls.ui",
            Self::Credits => "data/ui/options/credits.ui",
            Self::Reset => "data/ui/options/reset.ui",
        }
    }
}

/// Each setting's button is named after it.
fn setting_of(button: &str) -> Option<Setting> {
    (Setting::ALL.into_iter()).find(|setting| format!("{setting:?}") == button)
}

fn wording(setting: Setting, value: u8) -> String {
    match setting {
        _ if setting.is_switch() => ["Off", "On"][usize::from(value)].into(),
        Setting::WindowScale => format!("{value}×"),
        _ => format!("{value}%"),
    }
}

impl App<'_, '_, '_> {
    pub fn show_options(&self, panel: &mut Panel) {
        let focus = self.state.menu.focus(panel).map(str::to_owned);
        for setting in Setting::ALL {
            let (value, part) = (self.options().get(setting), |part| {
                format!("{setting:?}/{part}")
            });
            panel.set_text(&part("Value"), wording(setting, value));
            panel.fill_bar(&part("Level"), Percent(value).share());
            panel.set_visible(&part("Tick"), value == 1);
            panel.set_visible(&part("Less"), value > *setting.range().start());
            panel.set_visible(&part("More"), value < *setting.range().end());
        }
        let buttons: Vec<_> = panel.buttons().map(|(name, _)| name.to_owned()).collect();
        for button in buttons {
            panel.set_visible(&format!("{button}Help"), focus.as_ref() == Some(&button));
        }
        panel.set_enabled("Reset", self.state.session.is_none());
    }

    /// Gives whether the input steps a setting down or up, and so means nothing else.
    pub fn adjust_option(&mut self, input: MenuInput) -> bool {
        let is_up = self.state.screen == Screen::Options(OptionsPage::Main);
        let Some(panel) = (self.services.panels.get(OptionsPage::Main.file())).filter(|_| is_up)
        else {
            return false;
        };
        let asked = match input {
            MenuInput::Move(way) if way.x != 0.0 => {
                let step = if way.x < 0.0 { Step::Down } else { Step::Up };
                (self.state.menu.focus(panel).and_then(setting_of)).map(|setting| (setting, step))
            }
            MenuInput::Click(at) => Setting::ALL.into_iter().find_map(|setting| {
                let mut arrows = [("LessArea", Step::Down), ("MoreArea", Step::Up)].into_iter();
                let is_under = |part: &str| {
                    panel
                        .bounds(&format!("{setting:?}/{part}"))
                        .is_some_and(|it| it.contains(at))
                };
                Some((setting, arrows.find(|(part, _)| is_under(part))?.1))
            }),
            _ => None,
        };
        if let Some((setting, step)) = asked {
            self.step_option(setting, step);
            self.play(MenuSound::Move);
        }
        asked.is_some()
    }

    fn step_option(&mut self, setting: Setting, step: Step) {
        let largest = self.largest_window_scale();
        self.services.options.change(|options| {
            options.window_scale = match setting {
                Setting::WindowScale => options.window_scale.min(largest),
                _ => options.window_scale,
            };
            options.step(setting, step);
            if setting == Setting::WindowScale && options.window_scale > largest {
                options.window_scale = if step == Step::Round { 1 } else { largest };
            }
        });
        Log::info(format!(
            "Option: {} is {}",
            setting.name(),
            self.options().get(setting)
        ));
    }

    pub fn press_options(&mut self, page: OptionsPage, button: &str) -> GameResult {
        match (page, button) {
            (OptionsPage::Main, "Home") => {
                self.show(if self.is_paused() {
                    Screen::Paused
                } else {
                    Screen::Title
                });
                self.state.menu = Menu::focused_on("Options");
            }
            (_, "Home") => self.leave_options_page(page),
            (OptionsPage::Main, "Controls") => self.show(Screen::Options(OptionsPage::Controls)),
            (OptionsPage::Main, "Credits") => self.show(Screen::Options(OptionsPage::Credits)),
            (OptionsPage::Main, "Reset") => {
                self.show(Screen::Options(OptionsPage::Reset));
                self.state.menu = Menu::focused_on("Home");
            }
            (OptionsPage::Reset, "Erase") => {
                self.reset_progress();
                self.leave_options_page(page);
            }
            (OptionsPage::Controls, _) => self.press_bindings(button),
            _ => setting_of(button)
                .into_iter()
                .for_each(|it| self.step_option(it, Step::Round)),
        }
        Ok(())
    }

    fn leave_options_page(&mut self, page: OptionsPage) {
        self.show(Screen::Options(OptionsPage::Main));
        self.state.menu = Menu::focused_on(&format!("{page:?}"));
    }

    fn reset_progress(&mut self) {
        match self.services.store.reset() {
            Ok(copy) => {
                Log::info(format!(
                    "Progress reset; the old save is {}",
                    copy.display()
                ));
                self.services
                    .toast
                    .push(Tone::Aside, "Progress has been reset.".into());
            }
            Err(error) => self.warn(format!(
                "Nothing was reset, because no copy of the save could be kept in {}: {}.",
                self.services.launch.home.display(),
                error.kind()
            )),
        }
    }
}

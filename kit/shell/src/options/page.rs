//! The options' first page, the credits, and the question before a reset.

use crate::browser::browser;
use crate::input::touch::Act;
use crate::request::{ForProfile, Request};
use crate::screen::{OptionsPage, Screen};
use pixel::ui::{MenuInput, Panel};
use pixel::view::MenuSound;
use rules::options::{Options, Percent, Setting, Step};

pub const MAIN: &str = "data/ui/options/main.ui";

pub fn file(page: OptionsPage) -> &'static str {
    match page {
        OptionsPage::Main => MAIN,
        OptionsPage::Controls => "data/ui/options/controls.ui",
        OptionsPage::Credits => "data/ui/options/credits.ui",
        OptionsPage::Reset => "data/ui/options/reset.ui",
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

pub fn show(panel: &mut Panel, focus: Option<&str>, options: &Options, has_run: bool) {
    for setting in Setting::ALL {
        let part = |part| format!("{setting:?}/{part}");
        let value = match (setting, browser()) {
            (Setting::FullScreen, Some(browser)) => browser.is_full_screen().into(),
            _ => options.get(setting),
        };
        panel.set_text(&part("Value"), wording(setting, value));
        panel.fill_bar(&part("Level"), Percent(value).share());
        panel.set_visible(&part("Tick"), value == 1);
        panel.set_visible(&part("Less"), value > *setting.range().start());
        panel.set_visible(&part("More"), value < *setting.range().end());
    }
    let buttons: Vec<_> = panel.buttons().map(|(name, _)| name.to_owned()).collect();
    for button in buttons {
        panel.set_visible(&format!("{button}Help"), focus == Some(&button));
    }
    for button in ["Reset", "SaveIn"] {
        panel.set_enabled(button, !has_run);
    }
}

/// On the first page: `Some` if the input steps a setting down or up, and so means nothing else.
pub fn adjust(panel: &Panel, focus: Option<&str>, input: MenuInput) -> Option<Vec<Request>> {
    let (setting, step) = match input {
        MenuInput::Move(way) if way.x != 0.0 => {
            let step = if way.x < 0.0 { Step::Down } else { Step::Up };
            (focus.and_then(setting_of)).map(|setting| (setting, step))
        }
        MenuInput::Click(at) => Setting::ALL.into_iter().find_map(|setting| {
            let mut arrows = [("LessArea", Step::Down), ("MoreArea", Step::Up)].into_iter();
            let is_under = |part: &str| {
                panel
                    .bounds(&format!("{setting:?}/{part}"))
                    .is_some_and(|it| it.contains(at))
            };
            let is_under = |part| is_under(part) && panel.is_visible(&format!("{setting:?}"));
            Some((setting, arrows.find(|(part, _)| is_under(part))?.1))
        }),
        _ => None,
    }?;
    Some(vec![
        Request::Profile(ForProfile::Step(setting, step)),
        Request::Sound(MenuSound::Move),
    ])
}

/// On the first page: `Some` if a finger works a slider, and so means nothing else.
pub fn drag(panel: &Panel, act: Act, options: &Options) -> Option<Vec<Request>> {
    let (from, to) = match act {
        Act::Drag { from, to } => (from, to),
        Act::Tap(at) => (at, at),
        _ => return None,
    };
    let (setting, gauge) = Setting::ALL.into_iter().find_map(|setting| {
        let bounds = |part: &str| panel.bounds(&format!("{setting:?}{part}"));
        // It counts over the row's whole height, and a little before its start.
        let is_held = bounds("")?.contains(from) && from.x < bounds("/LessArea")?.x();
        let gauge = bounds("/Gauge")?;
        (is_held && from.x >= gauge.x() - gauge.w() / 4.0).then_some((setting, gauge))
    })?;
    let value = setting.at((to.x - gauge.x()) / gauge.w());
    Some(match value == options.get(setting) {
        true => Vec::new(),
        false => vec![
            Request::Profile(ForProfile::Slide(setting, value)),
            Request::Sound(MenuSound::Move),
        ],
    })
}

pub fn press(page: OptionsPage, button: &str, has_run: bool) -> Vec<Request> {
    let back = || Request::show_at(Screen::Options(OptionsPage::Main), &format!("{page:?}"));
    let open = |page| vec![Request::Show(Screen::Options(page))];
    match (page, button) {
        (OptionsPage::Main, "Home") => Request::show_at(
            if has_run {
                Screen::Paused
            } else {
                Screen::Title
            },
            "Options",
        ),
        (_, "Home") => back(),
        (OptionsPage::Main, "Controls") => open(OptionsPage::Controls),
        (OptionsPage::Main, "Credits") => open(OptionsPage::Credits),
        (OptionsPage::Main, "Reset") => {
            Request::show_at(Screen::Options(OptionsPage::Reset), "Home")
        }
        (OptionsPage::Reset, "Erase") => {
            let reset = Request::Profile(ForProfile::ResetProgress);
            [reset].into_iter().chain(back()).collect()
        }
        (OptionsPage::Controls, "Defaults") => vec![Request::Profile(ForProfile::DefaultBindings)],
        _ => {
            let step = setting_of(button).map(|setting| ForProfile::Step(setting, Step::Round));
            Vec::from_iter(step.map(Request::Profile))
        }
    }
}

//! Working a panel's buttons by mouse or by keyboard. The engine's buttons know no arrow keys.

use super::Panel;
use serde::{Deserialize, Serialize};
use sim::space::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuInput {
    /// Move the focus this way on the canvas, where +Y is down.
    Move(Vec2),
    /// Move the focus on to the next button.
    Cycle,
    Confirm,
    /// The mouse moved to this canvas position.
    Hover(Vec2),
    Click(Vec2),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reaction {
    Moved,
    Pressed(String),
    /// The button is disabled.
    Denied,
}

/// Which button has the focus. A disabled one can have it, so that the focus never jumps away
/// under a player who is pressing Enter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Menu {
    focus: Option<String>,
}

impl Menu {
    pub fn focused_on(button: &str) -> Self {
        Self {
            focus: Some(button.into()),
        }
    }

    pub fn chosen(&self) -> Option<&str> {
        self.focus.as_deref()
    }

    /// The chosen button, or the panel's first if that one is not showing.
    pub fn focus<'a>(&self, panel: &'a Panel) -> Option<&'a str> {
        let mut names = panel.buttons().map(|(name, _)| name);
        names
            .find(|&name| Some(name) == self.focus.as_deref())
            .or_else(|| Some(panel.buttons().next()?.0))
    }

    pub fn react(&mut self, panel: &Panel, input: MenuInput) -> Option<Reaction> {
        let focus = self.focus(panel)?;
        let target = match input {
            MenuInput::Move(way) => nearest(panel, focus, way)?,
            MenuInput::Cycle => {
                let names = || panel.buttons().map(|(name, _)| name);
                names()
                    .chain(names())
                    .skip_while(|&name| name != focus)
                    .nth(1)?
            }
            MenuInput::Confirm => focus,
            MenuInput::Hover(at) | MenuInput::Click(at) => {
                panel.buttons().find(|(_, bounds)| bounds.contains(at))?.0
            }
        };
        self.focus = Some(target.into());
        match input {
            MenuInput::Confirm | MenuInput::Click(_) if panel.is_enabled(target) => {
                Some(Reaction::Pressed(target.into()))
            }
            MenuInput::Confirm | MenuInput::Click(_) => Some(Reaction::Denied),
            _ => (target != focus).then_some(Reaction::Moved),
        }
    }
}

/// The closest button that lies wholly that way, preferring one straight ahead.
fn nearest<'a>(panel: &'a Panel, focus: &str, way: Vec2) -> Option<&'a str> {
    let (_, from) = panel.buttons().find(|&(name, _)| name == focus)?;
    let scored = panel.buttons().filter_map(|(name, bounds)| {
        let offset = bounds.center() - from.center();
        let (ahead, clearance) = (
            offset.dot(&way),
            (bounds.size + from.size).dot(&way.abs()) / 2.0,
        );
        (ahead >= clearance).then(|| (name, ahead + 2.0 * offset.perp(&way).abs()))
    });
    scored
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(name, _)| name)
}

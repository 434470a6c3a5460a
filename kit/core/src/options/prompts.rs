//! Naming the keys or buttons that the player has in hand.

use super::{Bindings, Deed, Hand};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompts {
    pub bindings: Bindings,
    /// The one last used.
    pub hand: Hand,
    /// Whether a finger has been used since.
    pub is_touch: bool,
}

impl Default for Prompts {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            hand: Hand::LeftKeys,
            is_touch: false,
        }
    }
}

impl Bindings {
    /// The first control of a deed, if it has one in this hand.
    pub fn label(&self, hand: Hand, deed: Deed) -> Option<String> {
        match deed {
            _ if hand.can_bind(deed) => Some(self.label_of(*self.of(hand, deed).first()?)),
            Deed::Pause => Some("Start".into()),
            _ => Some(format!("{deed:?}")),
        }
    }

    /// Such as "WASD".
    pub fn moves(&self, hand: Hand) -> String {
        let labels = Deed::MOVES.map(|deed| self.label(hand, deed).unwrap_or("-".into()));
        match labels.concat() {
            _ if hand == Hand::Pad => "Stick".into(),
            all if all == "UpLeftDownRight" => "Arrows".into(),
            all if all.chars().count() == labels.len() => all,
            _ => labels.join("/"),
        }
    }
}

impl Prompts {
    /// Either half of the keyboard works for a lone player, so the prompt stays put between them.
    pub fn label(&self, deed: Deed) -> String {
        let hands = match self.hand {
            _ if self.is_touch => return deed.caption(),
            Hand::Pad => &[Hand::Pad][..],
            _ if deed.direction().is_some() => &[Hand::RightKeys, Hand::LeftKeys],
            _ => &[Hand::LeftKeys, Hand::RightKeys],
        };
        let mut labels = hands.iter().map(|&hand| self.bindings.label(hand, deed));
        labels.find_map(|label| label).unwrap_or("(none)".into())
    }

    fn moves(&self) -> String {
        let [left, right, pad] = Hand::ALL.map(|hand| self.bindings.moves(hand));
        match self.hand {
            _ if self.is_touch => "Stick".into(),
            Hand::Pad => pad,
            _ => format!("{right} or {left}"),
        }
    }

    /// Whether a picture of the arrow keys and WASD is true.
    pub fn moves_as_usual(&self) -> bool {
        self.moves() == "Arrows or WASD"
    }

    fn word(&self, name: &str) -> Option<String> {
        if let Some((keys, others)) = name.split_once('|') {
            let (pad, touch) = others.split_once('|').unwrap_or((others, keys));
            return Some(match self.hand {
                _ if self.is_touch => touch.into(),
                Hand::Pad => pad.into(),
                _ => keys.into(),
            });
        }
        if name == "move" {
            return Some(self.moves());
        }
        let deed = Deed::ALL.into_iter().find(|deed| deed.name() == name)?;
        Some(self.label(deed))
    }

    /// Replaces `{jump}` and every other deed with its control, `{move}` with those of all four
    /// ways, and `{Enter|A|Tap}` with the first part for keys, the second for a pad, or the third
    /// for touch. With no third part, touch gets the first.
    pub fn fill(&self, text: &str) -> String {
        let mut parts = text.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let known =
                (part.split_once('}')).and_then(|(name, rest)| Some(self.word(name)? + rest));
            filled += &known.unwrap_or_else(|| format!("{{{part}"));
        }
        filled
    }
}

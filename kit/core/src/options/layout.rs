//! What the player's keyboard has printed on its keys.

use super::Key;
use std::collections::BTreeMap;

/// The sign that each key writes, by its place. The default one is a US keyboard's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyLayout(BTreeMap<Key, char>);

impl FromIterator<(Key, char)> for KeyLayout {
    fn from_iter<T: IntoIterator<Item = (Key, char)>>(signs: T) -> Self {
        let signs = signs.into_iter().filter(|(key, _)| key.follows_layout());
        Self(signs.map(|(key, sign)| (key, lower(sign))).collect())
    }
}

fn lower(sign: char) -> char {
    sign.to_lowercase().next().unwrap_or(sign)
}

/// The game's font has ASCII, the letters of Latin-1 and a few of its signs.
fn can_be_shown(sign: char) -> bool {
    sign.is_ascii_graphic() || ('À'..='ÿ').contains(&sign) || "¡ª«°µ·º»¿".contains(sign)
}

impl KeyLayout {
    /// Whether a key that wrote `sign` shows that the player has changed to another layout.
    pub fn disagrees(&self, key: Key, sign: char) -> bool {
        self.0.get(&key).is_some_and(|&own| own != lower(sign))
    }

    /// A keyboard for another alphabet has a US keyboard's letters printed beside its own.
    fn is_latin(&self) -> bool {
        self.0.values().any(char::is_ascii_alphabetic)
    }

    /// Short enough for a prompt.
    pub fn label(&self, key: Key) -> String {
        let sign = self.0.get(&key).filter(|_| self.is_latin());
        match sign.copied().filter(|&sign| can_be_shown(sign)) {
            None => key.label(),
            // These also stand between the names in a prompt.
            Some(',') => "Comma".into(),
            Some('.') => "Period".into(),
            Some('/') => "Slash".into(),
            Some(sign @ ('ß' | 'µ' | 'ÿ')) => sign.into(),
            Some(sign) => sign.to_uppercase().collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::{Bindings, OptionsFile, Prompts};

    fn layout(keys: &str, signs: &str) -> KeyLayout {
        let keys = keys.split(' ').map(|name| Key::named(name).unwrap());
        keys.zip(signs.chars()).collect()
    }

    fn prompt(layout: KeyLayout) -> String {
        let mut prompts = Prompts::default();
        prompts.bindings.layout = layout;
        prompts.fill("{move}, {restart}")
    }

    #[test]
    fn prompts_name_the_keys_as_the_layout_does() {
        for (signs, expected) in [
            ("wasdr", "Arrows or WASD, R"),
            ("zqsdr", "Arrows or ZQSD, R"),
            ("éauio", "Arrows or ÉAUI, O"),
            (",aoep", "Arrows or Comma/A/O/E, P"),
            ("цфывк", "Arrows or WASD, R"),
        ] {
            assert_eq!(prompt(layout("W A S D R", signs)), expected);
        }
    }

    #[test]
    fn digits_and_keys_that_write_nothing_keep_their_names() {
        let azerty = layout("Q 1 Space Numpad1 M", "a& 1,");
        let labels = ["1", "Space", "Numpad1", "M"].map(|it| azerty.label(Key::named(it).unwrap()));
        assert_eq!(labels, ["1", "Space", "Num 1", "Comma"]);
    }

    #[test]
    fn only_another_sign_on_a_known_key_disagrees() {
        let (azerty, key) = (layout("W", "Z"), |name| Key::named(name).unwrap());
        let presses = [("W", 'z'), ("W", 'w'), ("1", '&')];
        let disagreements = presses.map(|(name, sign)| azerty.disagrees(key(name), sign));
        assert_eq!(disagreements, [false, true, false]);
    }

    #[test]
    fn the_layout_outlasts_an_edit_of_the_file_and_the_default_bindings() {
        let home = tempfile::tempdir().unwrap();
        let mut file = OptionsFile::open(home.path());
        file.set_layout(layout("W", "z"));
        std::fs::write(home.path().join("options.txt"), "music = 10").unwrap();
        file.read_again();
        assert_eq!(file.options().bindings.layout, layout("W", "z"));
        file.change(|options| options.bindings = Bindings::default());
        assert_eq!(file.options().bindings.layout, layout("W", "z"));
    }
}

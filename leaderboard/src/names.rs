//! When two names are the same name, and when a search finds one.

use caseless::Caseless;
use rules::leaderboard::Name;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

/// What a name may hold that shows as nothing: joiners, variation selectors and other fillers.
fn is_blank(letter: char) -> bool {
    matches!(letter,
        '\u{34F}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}' | '\u{200C}' | '\u{200D}'
        | '\u{2800}' | '\u{FE00}'..='\u{FE0F}' | '\u{FFF0}'..='\u{FFF8}'
        | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

/// Equal for names that match by Unicode's compatibility caseless rule. It is stored, so a change
/// to it needs a migration.
pub fn key(name: &Name) -> String {
    folded(name.as_str())
}

/// A search finds a name if the name's search key holds its own. It has no accents either, and is
/// stored too.
pub fn search_key(text: &str) -> String {
    let mut plain = String::new();
    for letter in folded(text).chars() {
        // Unicode does not take these apart, but people type them so.
        match letter {
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            'đ' | 'ð' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'ŧ' => plain.push('t'),
            '‘' | '’' => plain.push('\''),
            _ if letter.is_control() || canonical_combining_class(letter) != 0 => {}
            _ => plain.push(letter),
        }
    }
    plain.trim().into()
}

fn folded(text: &str) -> String {
    let letters = text.chars().filter(|&letter| !is_blank(letter));
    let once = letters.nfd().default_case_fold().nfkd();
    let twice: String = once.default_case_fold().nfkd().collect();
    twice.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_same(one: &str, other: &str) -> bool {
        let key = |name: &str| key(&name.to_owned().try_into().unwrap());
        key(one) == key(other)
    }

    #[test]
    fn case_width_composition_and_blanks_make_no_new_name() {
        for (one, other) in [
            ("Moth", "mOTH"),
            ("Moth", "Ｍｏｔｈ"),
            ("Moth", "𝐌𝐨𝐭𝐡"),
            ("Moth", "Mo\u{200D}th\u{FE0F}"),
            ("Moth", "Moth \u{200C}"),
            ("Éclair", "e\u{301}clair"),
            ("Straße", "STRASSE"),
            ("ΛΥΚΟΣ", "λυκος"),
        ] {
            assert!(are_same(one, other), "{one}, {other}");
        }
    }

    #[test]
    fn accents_and_spaces_do() {
        assert!(!are_same("Eclair", "Éclair"));
        assert!(!are_same("Old Moth", "OldMoth"));
    }

    #[test]
    fn a_search_key_has_no_case_or_accents() {
        for (text, key) in [
            (" ÉOWYN  II ", "eowyn ii"),
            ("Łukasz Sørensen", "lukasz sorensen"),
            ("İlkay Işık", "ilkay isik"),
            ("Nguyễn Đức", "nguyen duc"),
            ("O’Straße", "o'strasse"),
            ("Ёжик", "ежик"),
            ("灯台守", "灯台守"),
            ("\u{301}\0", ""),
        ] {
            assert_eq!(search_key(text), key);
        }
    }
}

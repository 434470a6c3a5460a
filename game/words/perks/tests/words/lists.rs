//! A player's own word list.

use std::fs;
use words_rules::{MAX_LIST_BYTES, OWN_WORDS_FILE, WordList};

fn words_of(bytes: &[u8]) -> Vec<String> {
    let list = WordList::parse(bytes);
    assert_eq!(list.unusable.count, 0, "{}", list.unusable);
    list.words.words().map(str::to_owned).collect()
}

fn read_own(bytes: &[u8]) -> (Vec<String>, Option<String>) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join(OWN_WORDS_FILE), bytes).unwrap();
    let (words, notice) = WordList::read_own(home.path());
    (words.words().map(str::to_owned).collect(), notice)
}

#[test]
fn any_letter_case_line_ends_and_unicode_encoding_give_the_same_words() {
    for end in ["\n", "\r\n", "\r", "\r\r\n", "\u{2028}"] {
        let text = ["Zork", "", " YEET\t", "grok", "zork"].join(end);
        let marked = format!("\u{feff}{text}");
        let wide =
            |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [
            text.as_bytes(),
            marked.as_bytes(),
            &wide(u16::to_le_bytes),
            &wide(u16::to_be_bytes),
        ] {
            assert_eq!(words_of(bytes), ["grok", "yeet", "zork"], "{end:?}");
        }
    }
}

#[test]
fn comments_and_what_a_spreadsheet_adds_are_passed_over() {
    assert_eq!(
        words_of(b"# Mine\n\"zork\",,\ngrok; # a verb\n,,\n"),
        ["grok", "zork"]
    );
}

#[test]
fn unusable_lines_are_counted_and_named_and_the_rest_kept() {
    let long = "a".repeat(17);
    let (words, notice) = read_own(
        format!("zork\r\ndon't\r\n\r\ncafé\r\nx\r\n{long}\r\nice cream\r\ngrok").as_bytes(),
    );
    assert_eq!(words, ["grok", "zork"]);
    let notice = notice.unwrap();
    assert!(
        notice.contains(
            r#"words.txt: left out line 2 "don't", line 4 "café", line 5 "x" and 2 more."#
        ),
        "{notice}"
    );
}

#[test]
fn a_file_that_is_no_list_gives_a_short_notice() {
    let (words, notice) = read_own(&[0x89; 100_000]);
    assert!(words.is_empty() && notice.unwrap().chars().count() < 200);
}

#[test]
fn a_list_past_the_limit_is_refused_whole() {
    let (words, notice) = read_own("zork\n".repeat(MAX_LIST_BYTES as usize / 5 + 1).as_bytes());
    assert!(words.is_empty());
    assert!(
        notice
            .unwrap()
            .ends_with("words.txt: the file is over the limit of 8 MiB")
    );
}

#[test]
fn having_no_list_is_no_problem() {
    let (words, notice) = WordList::read_own(tempfile::tempdir().unwrap().path());
    assert_eq!((words.words().len(), notice), (0, None));
}

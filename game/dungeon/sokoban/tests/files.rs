//! The files that players trade.
#![cfg(test)]

use sokoban::{Board, BoardError, Limits, Outcome, Square, read_boards, solve};

const PLAIN: &str = " #####\n##@ .#\n# $* #\n#    #\n######";

fn read(text: impl AsRef<[u8]>) -> Vec<Result<String, BoardError>> {
    let boards = read_boards(text.as_ref());
    boards.map(|board| Ok(board?.to_string())).collect()
}

fn plain(count: usize) -> Vec<Result<String, BoardError>> {
    vec![Ok(PLAIN.to_owned()); count]
}

#[test]
fn a_board_reads_the_same_however_it_is_written() {
    let indented = |by: &str| {
        PLAIN
            .lines()
            .map(|row| format!("{by}{row}  \n"))
            .collect::<String>()
    };
    for text in [
        PLAIN.replace(' ', "-"),
        PLAIN.replace(' ', "_"),
        PLAIN.replace(' ', "\u{a0}"),
        PLAIN.replace('@', "p").replace('$', "b").replace('*', "B"),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "|"),
        PLAIN.replace('\n', " ; a remark\n"),
        format!("\u{feff}{PLAIN}\n\u{1a}"),
        indented("    "),
        indented("\t"),
        "-5#|2#@-.#|#-$*-#|#4-#|6#|".into(),
        "-5#|2#@-.#|\n#-$*-#|#4-#\n6#".into(),
        "-5#\n2#p-.#\n#-bB-#\n#2(2-)#\n2(3(#))".into(),
    ] {
        assert_eq!(read(&text), plain(1), "{text}");
    }
    let utf16 = format!("\u{feff}{PLAIN}");
    assert_eq!(
        read(
            utf16
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        ),
        plain(1)
    );
}

#[test]
fn text_between_boards_is_passed_over() {
    for between in [
        &b""[..],
        b"; 2",
        b"2",
        b"#2",
        b"# 2",
        b"# Level 2",
        b"Level #2",
        b"'Bob'",
        b"Title: Caf\xe9 #2\nAuthor: B. P.",
        b":: Wall...: #  # :",
        b"Solution\n3r2(Ul)dR\nuurrDD",
        b"\n----------\n",
        b"\n##########\n",
        b"\n### Level 2 ###",
        b"\n###########\n# Level 2 #\n###########\n",
        b"\n* * *\n",
        b"\n**********\n",
        b"\n##########\n**********\n",
        b"\n***********\n* Level 2 *\n***********\n",
        b"\n***********\n# Level 2 #",
        b"\n*** 2 ***",
        b"\nB",
        b"Comment:\n#####\n#@$.#\n#####\nComment-End:",
        b"Comment:",
    ] {
        let text = [between, PLAIN.as_bytes()].repeat(2).join(&b'\n');
        assert_eq!(
            read(&text),
            plain(2),
            "{}",
            String::from_utf8_lossy(between)
        );
    }
}

#[test]
fn boards_of_one_line_need_nothing_between_them() {
    assert_eq!(read((PLAIN.replace('\n', "|") + "\n").repeat(3)), plain(3));
}

#[test]
fn a_bad_board_says_why_and_hides_no_other() {
    let (line, found) = (9, 'x');
    for (bad, error) in [
        (PLAIN.replace('@', " "), BoardError::Players(0)),
        (PLAIN.replace("@ ", "@@"), BoardError::Players(2)),
        (
            PLAIN.replace('.', " "),
            BoardError::Unmatched {
                blocks: 2,
                goals: 1,
            },
        ),
        (
            PLAIN.replace("#    #", "#"),
            BoardError::Open(Square::new(5, 3)),
        ),
        (
            PLAIN.replace('$', "x"),
            BoardError::Character {
                line,
                column: 3,
                found,
            },
        ),
        (
            PLAIN.replace("$* ", "xyz"),
            BoardError::Character {
                line,
                column: 3,
                found,
            },
        ),
        ("###\n#@#\n###".into(), BoardError::NoBlocks),
        ("####\n#  #\n####".into(), BoardError::Players(0)),
        ("5#|#@$.#|5(#".into(), BoardError::RunLength(7)),
        ("5#|#@$.#|5#3".into(), BoardError::RunLength(7)),
        (
            "99999999999999999999#|#@$.#|5#".into(),
            BoardError::TooLarge,
        ),
        ("9999(9999(9999#))|#@$.#|5#".into(), BoardError::TooLarge),
    ] {
        let boards = read(format!("{PLAIN}\n\n{bad}\n\n{PLAIN}"));
        assert_eq!(
            boards,
            [Ok(PLAIN.into()), Err(error), Ok(PLAIN.into())],
            "{bad}"
        );
    }
}

#[test]
fn a_box_on_a_goal_can_be_part_of_the_wall() {
    let board: Board = "##*##\n*@$.*\n#####".parse().unwrap();
    let outcome = solve(&board, Limits::default());
    assert!(matches!(outcome, Outcome::Solved(moves) if moves.to_string() == "R"));
}

#[test]
fn an_empty_row_does_not_end_a_board() {
    let text = "#####\n#@$.#\n#####\n-\n# # #";
    assert_eq!(read(text), [Ok(text.into())]);
}

#[test]
fn no_damage_to_a_file_makes_it_panic() {
    let limits = Limits::default();
    for place in 0..PLAIN.len() {
        for byte in *b"#@+$*. 09()|\n\t;x\xff" {
            let mut bytes = PLAIN.as_bytes().to_vec();
            bytes[place] = byte;
            for board in read_boards(&bytes)
                .chain(read_boards(&bytes[..=place]))
                .flatten()
            {
                solve(&board, limits);
            }
        }
    }
}

#[test]
fn a_first_or_last_row_can_be_all_boxes_on_goals() {
    for drawn in [
        "*****\n#@$.#\n#####",
        "#####\n#@$.#\n*****",
        "*****\n*@$.*\n*****",
        " ***\n*@$.*\n ***",
        "*****\n*****\n#@$.#\n*****\n*****",
        "  *\n## ##\n#@$.#\n## ##\n  *",
        // Outside the wall, as a decoration.
        " ***\n#####\n#@$.#\n#####\n ***",
    ] {
        let dashed = drawn.replace(' ', "-");
        let counted = dashed.replace("*****", "5*").replace("***", "3(*)");
        for text in [
            drawn.into(),
            format!("; 1\nTitle\n{drawn}\nAuthor: A"),
            drawn.replace('*', "B"),
            drawn.replace('\n', " \r\n"),
            dashed.replace('\n', "|"),
            counted.replace('\n', "|"),
            counted,
        ] {
            let [Ok(board)] = &read_boards(text.as_bytes()).collect::<Vec<_>>()[..] else {
                panic!("{text}\n{:?}", read(&text));
            };
            assert_eq!(board.to_string(), drawn, "{text}");
            let outcome = solve(board, Limits::default());
            assert!(matches!(outcome, Outcome::Solved(moves) if moves.to_string() == "R"));
        }
    }
}

//! XSB and SOK files: boards, with any other text between them.

use crate::board::{Board, BoardError, MAX_SQUARES};
use std::ops::Range;

pub const MAX_FILE_BYTES: u64 = 64 << 20;

const TAB_STOP: usize = 8;

/// Each board of a file in turn, or what is wrong with it.
pub fn read_boards(
    bytes: &[u8],
) -> impl ExactSizeIterator<Item = Result<Board, BoardError>> + use<> {
    let text = decode(bytes);
    let drawings = drawings(&text);
    // Decoded one at a time, since each can unfold to a million squares.
    drawings.into_iter().map(move |Drawing { line, bytes }| {
        let mut rows = Rows::default();
        for (line, text) in (line..).zip(text[bytes].lines()) {
            rows.add(without_remark(text), line)?;
        }
        Board::from_rows(&rows.rows)
    })
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    // Boards are ASCII, so what becomes of Latin-1 in a comment does not matter.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    text.replace(['\u{feff}', '\u{1a}', '\u{c}'], "")
}

/// Where a board lies in the text.
struct Drawing {
    line: usize,
    bytes: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Row,
    /// Rows joined by `|`, with a player among them.
    Joined,
    /// It continues a board if a row follows, as an empty or a damaged row does. Otherwise it is
    /// text, such as a rule or `# Level 1 #`.
    Doubtful,
    /// Only boxes on goals. It is a row of a board that it touches, and otherwise a rule.
    Boxes,
    Text,
}

fn without_remark(line: &str) -> &str {
    line.split(';').next().unwrap_or(line).trim_end()
}

/// The plain XSB for a square.
fn symbol(character: char) -> Option<u8> {
    Some(match character {
        ' ' | '-' | '_' | '\u{a0}' | '\t' => b' ',
        'p' => b'@',
        'P' => b'+',
        'b' => b'$',
        'B' => b'*',
        '#' | '@' | '+' | '$' | '*' | '.' => character as u8,
        _ => return None,
    })
}

fn is_notation(character: char) -> bool {
    character.is_ascii_digit() || "()|".contains(character)
}

fn has_player(text: &str) -> bool {
    text.contains(['@', '+', 'p', 'P'])
}

fn classify(line: &str) -> Line {
    let squares = line.trim_matches(|c| symbol(c) == Some(b' ') || is_notation(c));
    let is_foreign = |c| symbol(c).is_none() && !is_notation(c);
    let foreign = line.chars().filter(|&c| is_foreign(c)).count();
    let (starts, ends) = (squares.starts_with('#'), squares.ends_with('#'));
    let numbered = line.ends_with(|c: char| c.is_ascii_digit());
    let joined = line.trim_end_matches('|').contains('|');
    let has_word = squares
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.len() > 2 && word.contains(is_foreign));
    // A stray character or two makes a bad row, which is better reported than taken for text.
    let is_walls = line.matches('#').count() > foreign && !has_word;
    let is_row =
        is_walls && (foreign == 0 || starts && ends || squares.starts_with("##") && !numbered);
    let is_wall_less = foreign == 0 && !line.is_empty() && !numbered;
    let is_rimmed = foreign == 0 && !has_number(line) && is_rimmed(squares);
    if joined && (is_walls || is_rimmed) && has_player(line) {
        Line::Joined
    } else if numbered && squares.len() <= 1 {
        Line::Text
    } else if is_rimmed
        && line != "B"
        && squares.chars().all(|c| "*B".contains(c) || is_notation(c))
    {
        Line::Boxes
    } else if is_row || is_rimmed && squares != "B" {
        Line::Row
    } else if is_wall_less || starts && (ends || !has_word && !numbered) {
        Line::Doubtful
    } else {
        Line::Text
    }
}

/// For each line, whether it lies between `Comment:` and `Comment-End:`.
fn commented(text: &str) -> Vec<bool> {
    let (mut inside, mut opened) = (Vec::new(), None);
    for (index, line) in text.lines().map(str::trim).enumerate() {
        inside.push(false);
        let is = |marker: &str| line.trim_end_matches(':').eq_ignore_ascii_case(marker);
        if is("comment") {
            opened = Some(index);
        } else if (is("comment-end") || is("comment_end"))
            && let Some(first) = opened.take()
        {
            inside[first..].fill(true);
        }
    }
    inside
}

fn drawings(text: &str) -> Vec<Drawing> {
    let (mut found, mut current) = (Vec::new(), None::<Drawing>);
    let (mut offset, mut joined) = (0, false);
    // Rows of boxes that no other row has followed yet, and whether a title has followed the last row.
    let (mut top, mut is_titled) = (None::<Drawing>, false);
    for (number, (whole, commented)) in (1..).zip(text.split_inclusive('\n').zip(commented(text))) {
        let bytes = offset..offset + whole.len();
        offset = bytes.end;
        let line = without_remark(whole);
        let kind = if commented {
            Line::Text
        } else {
            classify(line)
        };
        if kind == Line::Text || kind == Line::Joined && joined {
            found.extend(current.take());
            joined = false;
        }
        let here = Drawing {
            line: number,
            bytes,
        };
        match (kind, &mut current) {
            (Line::Row | Line::Joined, current) => {
                (joined, is_titled) = (joined || kind == Line::Joined, false);
                current.get_or_insert(top.take().unwrap_or(here)).bytes.end = offset;
            }
            (Line::Boxes, None) => _ = top.get_or_insert(here),
            (Line::Boxes, Some(drawing)) if !is_titled => drawing.bytes.end = offset,
            (Line::Doubtful, _) if !line.contains(char::is_alphabetic) => {}
            _ => (top, is_titled) = (None, true),
        }
    }
    found.extend(current);
    found.retain(|drawing| !is_ornament(&text[drawing.bytes.clone()]));
    found
}

/// Whether a row ends in boxes on goals instead of walls.
fn is_rimmed(squares: &str) -> bool {
    squares.starts_with(['*', 'B']) && squares.ends_with(['*', 'B'])
}

/// As a title such as `** 12 **` has. A run-length count stands right before its square.
fn has_number(line: &str) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    line.ends_with(|c: char| c.is_ascii_digit()) || line.split_whitespace().any(is_number)
}

/// A rule of `#`, or a banner with a title in it, which no one would count as a board.
fn is_ornament(drawing: &str) -> bool {
    let lines = drawing.lines().map(without_remark);
    let mut lines = lines.filter(|line| classify(line) != Line::Boxes);
    let has_pieces = |line: &str| line.contains(['@', '+', '$', 'p', 'P', 'b']);
    if lines.clone().count() == 1 && !drawing.contains('|') {
        return !lines.any(|line| line.contains(['@', '+', 'p', 'P']));
    }
    let (titles, rows): (Vec<_>, Vec<_>) = lines
        .partition(|line| classify(line) == Line::Doubtful && line.contains(char::is_alphabetic));
    let is_bare = |line: &&str| !has_pieces(line) && !line.contains(['.', 'B']);
    rows.iter().all(is_bare) && (!titles.is_empty() || !drawing.contains('#'))
}

#[derive(Default)]
struct Rows {
    rows: Vec<Vec<u8>>,
    squares: usize,
}

impl Rows {
    /// Unfolds a line such as `3#2(-#)|#p$.#`.
    fn add(&mut self, text: &str, line: usize) -> Result<(), BoardError> {
        let (mut unfolded, mut groups, mut count) = (Vec::new(), Vec::new(), None::<usize>);
        for (column, found) in (1..).zip(text.chars()) {
            if let Some(digit) = found.to_digit(10) {
                count = Some((count.unwrap_or(0) * 10 + digit as usize).min(MAX_SQUARES + 1));
                continue;
            }
            let mut piece = (unfolded.len(), count.unwrap_or(1));
            match found {
                '(' if groups.len() < MAX_SQUARES => groups.push(std::mem::take(&mut piece)),
                ')' if count.is_none() => {
                    piece = groups.pop().ok_or(BoardError::RunLength(line))?
                }
                '(' | ')' => return Err(BoardError::RunLength(line)),
                '|' => unfolded.push(b'|'),
                '\t' => unfolded.resize((unfolded.len() / TAB_STOP + 1) * TAB_STOP, b' '),
                _ => unfolded.push(symbol(found).ok_or(BoardError::Character {
                    line,
                    column,
                    found,
                })?),
            }
            count = None;
            if found != '(' {
                self.repeat(&mut unfolded, piece)?;
            }
        }
        if count.is_some() || !groups.is_empty() {
            return Err(BoardError::RunLength(line));
        }
        self.squares += unfolded.len() + 1;
        let rows = unfolded.strip_suffix(b"|").unwrap_or(&unfolded);
        self.rows
            .extend(rows.split(|&symbol| symbol == b'|').map(Vec::from));
        Ok(())
    }

    /// Makes all from `start` on stand `times` times.
    fn repeat(
        &self,
        unfolded: &mut Vec<u8>,
        (start, times): (usize, usize),
    ) -> Result<(), BoardError> {
        let added = (unfolded.len() - start).saturating_mul(times);
        if added.saturating_add(self.squares + start) > MAX_SQUARES {
            return Err(BoardError::TooLarge);
        }
        if times != 1 {
            let piece = unfolded.split_off(start);
            unfolded.extend(piece.repeat(times));
        }
        Ok(())
    }
}

//! Finding the clip and the row for a pose. In a name, only letters and digits count, in either case.

use super::{Clip, Pose};

/// What follows `word` at the start of `name`.
fn after<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    let counts = |letter: &char| letter.is_alphanumeric();
    let mut rest = name.chars();
    for wanted in word.chars().filter(counts) {
        let found = rest.find(counts)?;
        if found != wanted && !found.to_lowercase().eq(wanted.to_lowercase()) {
            return None;
        }
    }
    Some(rest.as_str().trim_start_matches(|it| !counts(&it)))
}

pub(super) fn are_alike(one: &str, other: &str) -> bool {
    after(one, other) == Some("")
}

/// The nearest first: a sheet with no "south east" may have "east" or "south".
fn ways(facing: &str) -> impl Iterator<Item = &str> {
    let parts = facing.split_once(' ').map(|(first, last)| [last, first]);
    let whole = Some(facing).filter(|it| !it.is_empty());
    whole.into_iter().chain(parts.into_iter().flatten())
}

pub(super) struct Choice<'a> {
    pub clip: &'a Clip,
    /// What its name has not settled, and a row must.
    pub facing: &'a str,
    pub variant: Option<u32>,
}

impl<'a> Choice<'a> {
    /// A clip whose name says nothing of the pose.
    pub fn of(clip: &'a Clip, pose: &'a Pose) -> Self {
        Self {
            clip,
            facing: &pose.facing,
            variant: pose.variant,
        }
    }

    /// The clip whose name says most of the pose, or else the first that begins like it.
    pub fn among(clips: &'a [Clip], pose: &'a Pose) -> Option<Self> {
        let is_variant =
            |rest: &str| (pose.variant).is_some_and(|it| rest.parse() == Ok(u64::from(it) + 1));
        let ranked = |clip: &'a Clip| {
            let rest = after(&clip.name, &pose.clip)?;
            let mut choice = Self::of(clip, pose);
            let faced = ways(&pose.facing).enumerate().find_map(|(rank, way)| {
                let rest = after(rest, way).filter(|it| it.is_empty() || is_variant(it))?;
                Some((rank, rest))
            });
            let (rank, rest) = faced.unwrap_or((3, rest));
            choice.facing = if faced.is_some() { "" } else { choice.facing };
            let fit = match rest {
                "" => 1,
                _ if is_variant(rest) => 0,
                _ => 2,
            };
            choice.variant = choice.variant.filter(|_| fit > 0 && faced.is_none());
            Some(((rank, fit), choice))
        };
        let named = clips.iter().filter(|_| !pose.clip.is_empty());
        Some(named.filter_map(ranked).min_by_key(|(rank, _)| *rank)?.1)
    }
}

/// Among the first `count` of `rows`. One that has too few variants shows its last.
pub(super) fn row_for(
    rows: &[String],
    count: u32,
    facing: &str,
    variant: Option<u32>,
) -> Option<u32> {
    if facing.is_empty() {
        return variant;
    }
    ways(facing).find_map(|way| {
        let named = (0..count).zip(rows).filter(|(_, it)| are_alike(it, way));
        Some(named.take(variant.unwrap_or(0) as usize + 1).last()?.0)
    })
}

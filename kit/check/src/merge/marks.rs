//! Merging a level's file of [findings that are meant](crate::meant), mark by mark.

use super::three::Three;
use super::version::Version;
use crate::meant::{lines_in, text_of};
use rules::files::without_bom;
use sim::problem::FileProblem;
use std::collections::HashSet;

/// It is JSON, which no scene is.
pub fn is_such_a_file(version: Version) -> bool {
    (without_bom(version.bytes).trim_ascii_start()).starts_with(b"{")
}

/// Each side's new marks go in, and those that either has taken back go.
pub fn merge(versions: Three<Version>) -> Result<String, FileProblem> {
    if versions.theirs.bytes.is_empty() {
        return Err(FileProblem::new(versions.theirs.file, "it is empty"));
    }
    let lines = versions.try_map(|it| match it.bytes {
        [] => Ok(Vec::new()),
        bytes => lines_in(bytes).map_err(|cause| FileProblem::new(it.file, cause)),
    })?;
    let lines = lines.as_ref().map(Vec::from_iter);
    let sets = lines.as_ref().map(HashSet::<_>::from_iter);
    let is_kept = |it: &&String| {
        !sets.base.contains(it) || sets.ours.contains(it) && sets.theirs.contains(it)
    };
    let kept = lines.in_order().into_iter().filter(is_kept);
    Ok(text_of(&Vec::from_iter(kept.cloned())))
}

//! What is merged.

use std::path::Path;

/// One version of a file. `file` only names it in errors.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub file: &'a Path,
    pub bytes: &'a [u8],
}

//! Keeping a field's values when it is renamed.
//!
//! Scenes store values under their fields' names, and are never rewritten for a rename. Instead the
//! [`Ledger`] lists each script's fields with their former names, and those are translated whenever
//! a file is read. A field that has gone, with a new one of the same type in its place, counts as
//! renamed. `#[reflect(tag = "was old_name")]` says so where that cannot be seen, and
//! `#[reflect(tag = "new")]` denies it.

mod ledger;
mod names;
mod record;
#[cfg(test)]
mod tests;

pub use ledger::{LEDGER_FILE, Ledger, learn, with_current_names};
pub use record::FieldNews;

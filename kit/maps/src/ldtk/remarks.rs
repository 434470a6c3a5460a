//! Saying what is left out of a level.

use std::collections::HashSet;

/// Each is said once, in the order of first coming up.
#[derive(Default)]
pub struct Remarks {
    said: Vec<String>,
    known: HashSet<String>,
}

impl Remarks {
    pub fn say(&mut self, remark: String) {
        if !self.known.contains(&remark) {
            self.known.insert(remark.clone());
            self.said.push(remark);
        }
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(self).said
    }
}

/// A long one is cut short, since many remarks may repeat it.
pub fn quoted(name: &str) -> String {
    match name.char_indices().nth(120) {
        Some((end, _)) => format!("\"{}…\"", &name[..end]),
        None => format!("\"{name}\""),
    }
}

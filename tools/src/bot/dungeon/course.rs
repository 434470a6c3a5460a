//! Playing a jump course.

use super::walk;
use crate::bot::Bot;

pub fn bot() -> Bot {
    Box::new(|graph| walk::out_by(graph, 1, |_| false).unwrap_or_default())
}

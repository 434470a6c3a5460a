//! What `keepsake job` tells the editor, one JSON value to a line. The editor plays levels in a
//! child process, which has the latest scripts and can be cancelled at any moment.

use crate::difficulty::Difficulty;
use crate::reach::Reach;
use rules::proof::{ClearCheck, JumpArc, Progress};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Progress(Progress),
    Checked(Box<ClearCheck>),
    Measured(Option<JumpArc>),
    /// Each takes the place of the one before.
    Reached(Reach),
    Modelled(Difficulty),
}

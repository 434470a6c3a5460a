//! Which board a run is on, in a game that may have none.

use rules::leaderboard::{BoardId, Ranked};
use rules::replay::Replay;

#[derive(Clone, Copy)]
pub struct Boards(pub Option<&'static dyn Ranked>);

impl Boards {
    /// An error is why it is on none, as a clause.
    pub fn of(self, replay: &Replay) -> Result<BoardId, String> {
        self.0.ok_or("this game ranks no runs")?.board_of(replay)
    }
}

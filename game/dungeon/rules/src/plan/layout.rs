//! Putting the rooms on a grid, door to door.

use super::rooms::Plan;
use crate::Side;
use rand::seq::IndexedRandom;
use rules::seed::Stream;

/// Each door must come after the one that leads to its room. `None` if the rooms hemmed one in.
pub fn lay_out(plan: &mut Plan, chance: &mut Stream) -> Option<()> {
    let mut taken = vec![[0, 0]];
    for door in &plan.doors {
        let [x, y] = plan.room(door.from)?.cell;
        let around = Side::ALL.map(|side| [x + side.step().0, y + side.step().1]);
        let free: Vec<_> = around
            .into_iter()
            .filter(|cell| !taken.contains(cell))
            .collect();
        let cell = *free.choose(chance)?;
        plan.rooms.get_mut(usize::from(door.to.0))?.cell = cell;
        taken.push(cell);
    }
    Some(())
}

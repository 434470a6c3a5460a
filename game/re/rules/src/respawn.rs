//! Telling a respawn that kills the hero before the player can act.

use rules::tick::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

/// So many lives in a row with no chance are a loop. One or two may be a saw that is passing by,
/// or the bodies that it takes to cover a live floor.
const LOOP: u32 = 3;
/// A hero that has stood for this many ticks has given the player time to act.
const REACTION_TICKS: u32 = TICKS_PER_SECOND / 2;
/// A hero that has walked or risen this far, in tiles, was steered there.
const STEP: f32 = 0.25;
/// In a fall it takes this far, since the walls of a shaft leave some play.
const SWERVE: f32 = 1.0;

/// The hero on one tick.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// In tiles, with Y upwards.
    pub place: [f32; 2],
    pub is_on_ground: bool,
}

/// Whether the lives that began at one place have given the player a chance.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Chances {
    /// Where this life began.
    origin: [f32; 2],
    ticks_on_ground: u32,
    /// The time that the player has had, once something else has moved the hero in this life.
    ticks_shoved: Option<u32>,
    had_chance: bool,
    /// The lives in a row that had none.
    lost: u32,
}

impl Chances {
    pub fn begin_life(&mut self, origin: [f32; 2]) {
        *self = Self {
            origin,
            lost: self.lost,
            ..Self::default()
        };
    }

    /// Something has thrown, carried or teleported the hero, so only time now shows a chance.
    pub fn note_shove(&mut self) {
        self.ticks_shoved.get_or_insert(self.ticks_on_ground);
    }

    pub fn watch(
        &mut self,
        Moment {
            place,
            is_on_ground,
        }: Moment,
    ) {
        self.ticks_on_ground = self.ticks_on_ground.saturating_add(is_on_ground.into());
        let (aside, up) = ((place[0] - self.origin[0]).abs(), place[1] - self.origin[1]);
        let far_enough = if self.ticks_on_ground > 0 {
            STEP
        } else {
            SWERVE
        };
        self.ticks_shoved = self.ticks_shoved.map(|ticks| ticks.saturating_add(1));
        let has_chance = match self.ticks_shoved {
            Some(ticks) => ticks >= REACTION_TICKS,
            None => self.ticks_on_ground >= REACTION_TICKS || aside > far_enough || up > STEP,
        };
        if has_chance {
            (self.had_chance, self.lost) = (true, 0);
        }
    }

    /// Whether the latest deaths may yet turn out to be a loop.
    pub fn is_in_doubt(&self) -> bool {
        self.lost > 0
    }

    /// For a death that the player did not choose. If it makes a loop, gives the deaths in that.
    pub fn die(&mut self) -> Option<u32> {
        self.lost += u32::from(!self.had_chance);
        (self.lost >= LOOP).then(|| std::mem::take(&mut self.lost))
    }

    /// The hero has reached a checkpoint, or given up its life.
    pub fn forget_losses(&mut self) {
        (self.had_chance, self.lost) = (true, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After how many lives it is a loop, if each has these ticks.
    fn loop_after(life: &[([f32; 2], bool)]) -> Option<u32> {
        let mut chances = Chances::default();
        (0..20).find_map(|_| {
            chances.begin_life([0.0, 0.0]);
            for &(place, is_on_ground) in life {
                chances.watch(Moment {
                    place,
                    is_on_ground,
                });
            }
            chances.die()
        })
    }

    #[test]
    fn dying_on_the_spot_or_down_a_shaft_is_a_loop() {
        assert_eq!(loop_after(&[([0.0, 0.0], true)]), Some(3));
        assert_eq!(loop_after(&[([0.4, -50.0], false); 200]), Some(3));
    }

    #[test]
    fn walking_jumping_swerving_or_waiting_into_a_hazard_is_not() {
        assert_eq!(loop_after(&[([0.3, 0.0], true)]), None);
        assert_eq!(loop_after(&[([0.0, 0.3], false)]), None);
        assert_eq!(loop_after(&[([-1.1, -2.0], false)]), None);
        assert_eq!(loop_after(&[([0.0, 0.0], true); 30]), None);
    }
}

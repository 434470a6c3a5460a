//! What a clear with the base loadout wins.

pub use rules::medal::Medal;
use serde::{Deserialize, Serialize};

/// The most ticks for each of [`Medal::ALL`]. With 0, a level lacks that medal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MedalTimes(pub [u32; 3]);

impl MedalTimes {
    fn offered(self) -> impl Iterator<Item = (Medal, u32)> {
        (Medal::ALL.into_iter().zip(self.0)).filter(|&(_, most)| most > 0)
    }

    pub fn medal_for(self, ticks: u32) -> Option<Medal> {
        let met = self.offered().filter(|&(_, most)| ticks <= most);
        met.map(|(medal, _)| medal).max()
    }

    /// The least that is better than `held`, with its time.
    pub fn next_after(self, held: Option<Medal>) -> Option<(Medal, u32)> {
        self.offered().find(|&(medal, _)| Some(medal) > held)
    }
}

/// Of one clear, or the best of all of a level's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Medals {
    pub ticks: u32,
    pub for_time: Option<Medal>,
    pub no_hits: bool,
}

impl Medals {
    /// A medal stays, even if its level's times have been changed since.
    #[must_use]
    pub fn best_with(self, other: Self) -> Self {
        Self {
            ticks: self.ticks.min(other.ticks),
            for_time: self.for_time.max(other.for_time),
            no_hits: self.no_hits || other.no_hits,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_met_to_the_tick_and_a_medal_with_no_time_is_left_out() {
        let times = MedalTimes([300, 0, 100]);
        assert_eq!(
            [301, 300, 101, 100].map(|ticks| times.medal_for(ticks)),
            [
                None,
                Some(Medal::Bronze),
                Some(Medal::Bronze),
                Some(Medal::Gold)
            ]
        );
        assert_eq!(
            times.next_after(Some(Medal::Bronze)),
            Some((Medal::Gold, 100))
        );
        assert_eq!(times.next_after(Some(Medal::Gold)), None);
    }
}

//! What a Gauntlet perk can hear of.

use crate::dash::Dash;
use rules::perk::{Me, PerkKind};
use rules::run::Outcome;

/// All of Gauntlet's perks are passive, and come from its shop.
pub const MODIFIER: PerkKind = PerkKind {
    mode: "gauntlet",
    name: "modifier",
    title: "Gauntlet perk",
    how_found: "Buy it in Gauntlet's shop to find it.",
};

/// A perk overrides the triggers that it needs. It has fired if it changed anything, itself
/// included, and otherwise stays silent.
#[allow(unused_variables)]
pub trait Perk: Send + Sync {
    fn run_started(&self, me: &mut Me, dash: &mut Dash) {}

    /// Changes the hero's numbers. They are worked out afresh on every tick.
    fn bend_hero(&self, me: &Me, dash: &mut Dash) {}

    fn coin_taken(&self, me: &mut Me, dash: &mut Dash) {}

    /// A hazard has come close and gone again without a touch.
    fn near_miss(&self, me: &mut Me, dash: &mut Dash) {}

    /// The hero has got this far along the way for the first time in this run.
    fn got_further(&self, me: &mut Me, dash: &mut Dash, percent: u64) {}

    /// A hit is about to land, and no shield is left.
    fn hit(&self, me: &mut Me, dash: &mut Dash) {}

    /// A shield or a perk has stopped a hit.
    fn blocked(&self, me: &mut Me, dash: &mut Dash) {}

    /// A hit has taken hearts. If none is left, the run goes on only if a perk gives one back.
    fn hurt(&self, me: &mut Me, dash: &mut Dash) {}

    /// The outcome is a timeout if the player gave up.
    fn run_ended(&self, me: &mut Me, dash: &mut Dash, outcome: Outcome) {}

    /// Whether what it remembers is saved for the next run.
    fn outlasts_the_run(&self) -> bool {
        false
    }
}

//! The clear check: whether a level can be cleared, with the evidence.

mod attempt;
mod attempts;
mod examiner;
mod findings;
mod fixtures;
mod gauge;
mod impossible;
mod inquiry;
mod powers;
mod provable;
mod pursuit;
mod seal;
mod stored;

pub use attempt::Attempt;
pub use attempts::Attempts;
pub use examiner::{impossible, started, started_once_loaded, verdict};
pub use fixtures::{Extent, Fixtures, Stop};
pub use gauge::Gauge;
pub use impossible::{Reason, seal, thickness};
pub use inquiry::{Hints, Inquiry, Scope};
pub use powers::Powers;
pub use provable::Provable;
pub use seal::Probe;

pub(crate) use examiner::Examiner;
pub(crate) use provable::Usual;

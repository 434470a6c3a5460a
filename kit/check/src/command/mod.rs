//! What a mode adds to the command line, and what its commands work with.

mod args;
mod console;
mod output;
mod own;
mod proving;

pub use args::{PartyArgs, SeedArgs, perk_id};
pub use console::Console;
pub use output::{Output, Verdict, with_progress};
pub use own::{BalanceOrder, Balanced, CommandSet, Perform, RunOptions};
pub use proving::{Batch, Failure, ProveArgs, Subject};

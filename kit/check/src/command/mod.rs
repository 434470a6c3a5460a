//! What a mode adds to the command line, and what its commands work with.

mod args;
mod console;
mod output;
mod own;

pub use args::{PartyArgs, SeedArgs, perk_id};
pub use console::Console;
pub use output::{Output, Verdict, with_progress};
pub use own::{BalanceOrder, Balanced, CommandSet, Perform, RunOptions};

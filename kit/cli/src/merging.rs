//! `keepsake merge`.

use check::command::{Console, Verdict};
use check::toolbox::Toolbox;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn merge(_: Toolbox, _: Console, _: &Args) -> anyhow::Result<Verdict> {
    anyhow::bail!("not built yet")
}

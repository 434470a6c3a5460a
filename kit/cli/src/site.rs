//! `keepsake site`, the last step of `./dev web`.

use check::command::{Console, Verdict};
use check::site::{Built, Folder, Order, in_megabytes};
use check::toolbox::Toolbox;
use serde_json::json;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// wasm-bindgen's output, with keepsake.js and keepsake_bg.wasm
    #[arg(long, value_name = "FOLDER")]
    code: PathBuf,
    /// index.html, worker.js and what they load, as in kit/web/page
    #[arg(long, value_name = "FOLDER")]
    page: PathBuf,
    /// Where the build goes. It replaces only an earlier build there
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

pub fn site(toolbox: Toolbox, console: Console, args: &Args) -> anyhow::Result<Verdict> {
    let (project, out) = (console.project, console.project.locate(&args.out));
    let order = Order {
        code: project.locate(&args.code),
        page: project.locate(&args.page),
        out: Folder::new(project.root(), &out)?,
    };
    let Built { release, sizes } = order.carry_out(toolbox, &console.headless()?)?;
    let [code, first_part, all] = [sizes.code, sizes.first_part, sizes.all].map(in_megabytes);
    let (folder, warnings) = (out.display().to_string(), sizes.warnings());
    let text = format!(
        "The web build is in {folder}: {code} of code, {first_part} of data for the title, and {all} in all."
    );
    for warning in &warnings {
        eprintln!("warning: {warning}");
    }
    let value = json!({"folder": folder, "release": release, "bytes": sizes, "warnings": warnings});
    console.output.print(&value, text);
    Ok(Verdict::Holds)
}

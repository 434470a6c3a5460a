//! `keepsake pack`, and the list of the files that packs leave out.

use check::command::{Console, Verdict};
use check::pack::{Order, Outcome, RELEASED_FILES, Uncleared};
use check::prove::{Inquiry, Scope};
use check::toolbox::Toolbox;
use indicatif::{ProgressBar, ProgressStyle};
use rules::proof::DEFAULT_SECONDS;
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Level files, in the menu's order
    #[arg(value_name = "LEVEL", required = true)]
    levels: Vec<PathBuf>,
    /// The pack to make, such as caves.keepsake. It replaces only another pack
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// [default: that of the pack which it replaces, of its only level, or of its file]
    #[arg(long)]
    title: Option<String>,
    /// [default: that of the pack which it replaces, or your name in git or on this system]
    #[arg(long)]
    author: Option<String>,
    /// Pack levels that are not cleared too, marked as unproven
    #[arg(long)]
    allow_uncleared: bool,
    /// How long the bot may look for a way through a level that has no proof
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SECONDS, value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
}

pub fn pack(toolbox: Toolbox, console: Console, args: Args) -> anyhow::Result<Verdict> {
    let levels = args.levels.iter().map(|it| console.find(it));
    let order = Order {
        levels: levels.collect::<Result<_, _>>()?,
        out: console.project.locate(&args.out),
        title: args.title,
        author: args.author,
        uncleared: match args.allow_uncleared {
            true => Uncleared::Marked,
            false => Uncleared::Refused,
        },
        inquiry: Inquiry {
            scope: Scope::Verdict,
            ..Duration::from_secs(args.seconds.into()).into()
        },
    };
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")?;
    let bar = ProgressBar::new(order.levels.len() as u64).with_style(style);
    let outcome = order.carry_out(toolbox, &mut console.headless()?, |level| {
        bar.set_message(level.display().to_string());
        bar.inc(1);
    });
    bar.finish_and_clear();
    let (manifest, bytes) = match outcome? {
        Outcome::Written { manifest, bytes } => (manifest, bytes),
        Outcome::Refused(problems) => {
            for problem in &problems {
                let file = problem.file.display();
                eprintln!("keepsake: {file} is not cleared. {}", problem.cause);
            }
            let files = Vec::from_iter(problems.iter().map(|it| it.file.display().to_string()));
            let text =
                "Nothing was written. --allow-uncleared packs such levels, marked as unproven.";
            (console.output).print(&json!({"file": null, "uncleared": files}), text);
            return Ok(Verdict::Fails);
        }
    };
    let (file, size) = (order.out.display().to_string(), bytes.div_ceil(1024));
    let mut lines = vec![format!("Made {file}: {}, {size} KiB.", manifest.signature)];
    lines.extend(manifest.levels.iter().map(|level| {
        let mark = if level.is_cleared {
            "cleared"
        } else {
            "unproven"
        };
        format!("  {} ({}): {mark}", level.title, level.mode)
    }));
    lines.extend(manifest.files.keys().map(|name| format!("  with {name}")));
    let value = json!({
        "file": file, "title": manifest.signature.title, "author": manifest.signature.author,
        "levels": manifest.levels, "files": Vec::from_iter(manifest.files.keys()), "bytes": bytes,
    });
    console.output.print(&value, lines.join("\n"));
    Ok(Verdict::Holds)
}

pub fn note_release(console: Console) -> anyhow::Result<Verdict> {
    let files = check::pack::note_release(&console.headless()?)?;
    let text = format!("Packs now leave out the {files} files in {RELEASED_FILES}.");
    (console.output).print(&json!({"file": RELEASED_FILES, "files": files}), text);
    Ok(Verdict::Holds)
}

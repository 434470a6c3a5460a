//! `keepsake render`.

use anyhow::{Context, ensure};
use check::command::{Console, Verdict};
use check::headless::Headless;
use image::codecs::png::PngEncoder;
use serde_json::json;
use sim::portrait::Portrait;
use sim::problem::FileProblem;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level file, or a mode for its first level
    level: PathBuf,
    /// The picture to write, in place of any file of that name
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// How many pixels wide a tile is drawn. A picture can have 100 million pixels
    #[arg(long, value_name = "N", default_value = "16")]
    tile_pixels: NonZeroU32,
}

pub fn render(console: Console, args: &Args) -> anyhow::Result<Verdict> {
    let out = console.project.locate(&args.out);
    ensure!(
        (out.extension()).is_some_and(|it| it.eq_ignore_ascii_case("png")),
        "{}: a picture's name must end in .png",
        out.display()
    );
    let (headless, (tell, broken)) = (console.headless()?, channel());
    host::use_stand_ins(&headless.engine, move |problem| _ = tell.send(problem));
    let mut remarks = Vec::new();
    let portrait = portrait_of(console, &headless, &args.level, &mut remarks)?;
    portrait.wait_for_pictures();
    remarks.extend(
        broken
            .try_iter()
            .map(|it| format!("{it}; a stand-in is used")),
    );

    let picture = portrait.draw(args.tile_pixels).map_err(|error| {
        let cause = format!("{error}; give fewer --tile-pixels");
        FileProblem::new(&args.level, cause)
    })?;
    let mut png = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut png))?;
    rules::files::write_atomically(&out, &png).with_context(|| out.display().to_string())?;

    for remark in &remarks {
        eprintln!("keepsake: {remark}");
    }
    let ((width, height), corner) = (picture.dimensions(), portrait.corner());
    let value = json!({
        "file": out.display().to_string(), "width": width, "height": height,
        "tile_pixels": args.tile_pixels, "corner": [corner.x, corner.y], "remarks": remarks,
    });
    console.output.print(
        &value,
        format_args!("Made {}, {width} by {height} pixels.", out.display()),
    );
    Ok(Verdict::Holds)
}

/// A part that the game refuses, such as a room that is half built, is drawn as its file has it.
fn portrait_of(
    console: Console,
    headless: &Headless,
    level: &Path,
    remarks: &mut Vec<String>,
) -> anyhow::Result<Portrait> {
    let loaded = console.load(headless, level);
    // A part of an endless level is not there yet as a run starts.
    if let Ok(level) = &loaded
        && let Some(parts) = level
            .mode
            .parts()
            .filter(|_| level.mode.manner().is_endless)
        && let Ok(scene) = headless.assets().scene(&level.file)
        && parts.is_part(&scene.graph[scene.graph.get_root()])
    {
        return Ok(Portrait::of(&scene.graph, scene.graph.get_root()));
    }
    loaded
        .and_then(|it| Ok(Portrait::of_level(&it)?))
        .or_else(|refusal| {
            let Ok(scene) = headless.assets().scene(&console.project.locate(level)) else {
                return Err(refusal);
            };
            let root = scene.graph.get_root();
            let mut parts = console
                .lineup
                .roster
                .modes
                .iter()
                .filter_map(|it| it.parts());
            if !parts.any(|it| it.is_part(&scene.graph[root])) {
                return Err(refusal);
            }
            remarks.push(format!(
                "it is drawn as the editor shows it, since it cannot be played: {refusal:#}"
            ));
            Ok(Portrait::of(&scene.graph, root))
        })
}

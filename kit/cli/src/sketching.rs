//! `keepsake sketch`.

use anyhow::{Context, ensure};
use check::command::{Console, Verdict};
use check::sketch::{block_out, remarks};
use check::toolbox::Toolbox;
use rules::files::read_limited;
use rules::sketch::{MAX_SKETCH_BYTES, Sketch};
use serde_json::json;
use sim::problem::FileProblem;
use std::path::Path;

pub fn sketch(
    toolbox: Toolbox,
    console: Console,
    file: &Path,
    mode: &str,
    out: &Path,
) -> anyhow::Result<Verdict> {
    let (file, out) = (console.project.locate(file), console.project.locate(out));
    ensure!(
        out.extension() == Some("rgs".as_ref()),
        "{}: a level's name must end in .rgs",
        out.display()
    );
    let palette = (toolbox.drawn_palettes().find(|it| it.mode == mode))
        .with_context(|| format!("{mode} cannot be sketched"))?;
    let headless = console.headless()?;
    let drawing =
        read_limited(&file, MAX_SKETCH_BYTES).map_err(|error| FileProblem::new(&file, error))?;
    let sketch = Sketch::parse(&drawing).map_err(|error| FileProblem::new(&file, error))?;
    block_out(&headless.assets(), palette, &sketch, &file, &out)?;
    // A level in the project gets its .meta file now, so that both can be committed together.
    headless.engine.resource_manager.update_or_load_registry();

    let remarks = remarks(palette, &sketch);
    for remark in &remarks {
        eprintln!("keepsake: {}: {remark}", file.display());
    }
    let (width, height) = (sketch.marks.width(), sketch.marks.height());
    let value = json!({"file": out.display().to_string(), "width": width, "height": height, "remarks": remarks});
    console.output.print(
        &value,
        format_args!("Made {}, {width} by {height} tiles.", out.display()),
    );
    Ok(Verdict::Holds)
}

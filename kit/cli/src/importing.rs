//! `keepsake import`.

use anyhow::Context;
use check::command::{Console, Verdict};
use check::import::{Choice, Imported, Importer, Request};
use check::toolbox::Toolbox;
use serde_json::{Map, json};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A Tiled map (.tmx, .tmj or .json) or an LDtk project (.ldtk)
    file: PathBuf,
    #[arg(long)]
    mode: String,
    /// Where the levels go. Those that came from this file before are updated, and no other is touched
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// What a layer, a value or a kind of object becomes: wall, picture, nothing or a prefab. The levels remember it
    #[arg(long, value_name = "NAME=WHAT", value_parser = choice)]
    map: Vec<(String, Choice)>,
}

fn choice(text: &str) -> Result<(String, Choice), &'static str> {
    let (kind, choice) = text.rsplit_once('=').ok_or("give it as in Lava=wall")?;
    Ok((kind.into(), choice.to_owned().into()))
}

pub fn import(toolbox: Toolbox, console: Console, args: Args) -> anyhow::Result<Verdict> {
    let [source, folder] = [&args.file, &args.out].map(|it| console.project.locate(it));
    let palette = (toolbox.drawn_palettes().find(|it| it.mode == args.mode))
        .with_context(|| format!("{} has no levels to import", args.mode))?;
    let request = Request {
        choices: args.map.into_iter().collect(),
        ..Request::new(&source, palette, &folder)
    };
    let headless = console.headless()?;
    let outcome = Importer::of(toolbox, &headless.engine).import(&request)?;
    // A level in the project gets its .meta file now, so that both can be committed together.
    headless.engine.resource_manager.update_or_load_registry();

    let remarks = [outcome.remarks.clone(), outcome.clashes()].concat();
    for remark in &remarks {
        eprintln!("keepsake: {}: {remark}", source.display());
    }
    let (mut levels, mut lines) = (Vec::new(), Vec::new());
    for level in &outcome.levels {
        let Imported {
            size: [width, height],
            walls,
            things,
            ..
        } = level;
        let (file, done) = (
            level.file.display().to_string(),
            if level.is_new { "Made" } else { "Updated" },
        );
        lines.push(format!(
            "{done} {file}: {width} by {height} tiles, walls {walls}, things {things}."
        ));
        levels.push(json!({"file": file, "width": width, "height": height, "walls": walls, "things": things}));
    }
    let mut mapping = Map::new();
    for (kind, row) in &outcome.mapping {
        lines.push(format!("  {kind} ({}): {}", row.count, row.choice));
        mapping.insert(kind.clone(), row.choice.to_string().into());
    }
    let value = json!({"levels": levels, "mapping": mapping, "remarks": remarks});
    console.output.print(&value, lines.join("\n"));
    Ok(Verdict::Holds)
}

//! `keepsake dungeon`.

use anyhow::{Context, ensure};
use check::command::{Console, Verdict};
use dungeon_rules::plan::{Plan, solve};
use rules::seed::Seed;
use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

pub fn dungeon(console: &Console, seed: Seed, map: Option<&Path>) -> anyhow::Result<Verdict> {
    let plan = Plan::of(seed);
    if let Some(file) = map.map(|file| console.project.locate(file)) {
        let is_png = file
            .extension()
            .is_some_and(|kind| kind.eq_ignore_ascii_case("png"));
        ensure!(is_png, "{}: a map's name must end in .png", file.display());
        let mut png = Cursor::new(Vec::new());
        crate::dungeon_map::draw(&plan)?.write_to(&mut png, image::ImageFormat::Png)?;
        rules::files::write_atomically(&file, png.get_ref())
            .with_context(|| file.display().to_string())?;
    }
    console.output.print(&plan, in_words(&plan)?);
    Ok(Verdict::Holds)
}

fn in_words(plan: &Plan) -> anyhow::Result<String> {
    let mut text = format!("Dungeon {}\n", plan.seed.0);
    for room in &plan.rooms {
        let holds = room
            .puzzle
            .map(|puzzle| format!("{puzzle:?}"))
            .or(room.key.map(|_| "key".into()));
        let what = format!("{:?} {}", room.kind, holds.unwrap_or_default());
        let exits = plan
            .passages(room.id)
            .into_iter()
            .filter(|passage| !passage.is_back);
        let exits: Vec<_> = exits
            .map(|exit| {
                format!(
                    "{:?} to {}{}",
                    exit.side,
                    exit.to.0,
                    exit.lock.map_or("", |_| " (locked)")
                )
            })
            .collect();
        writeln!(
            text,
            "{}",
            format!("{}  {what:<16}{}", room.id.0, exits.join(", "))
                .to_lowercase()
                .trim_end()
        )?;
    }
    let way: Vec<_> = solve(plan)?.iter().map(|room| room.0.to_string()).collect();
    Ok(text + "The shortest way: " + &way.join(", "))
}

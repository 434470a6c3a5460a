//! `keepsake dungeon`.

use crate::rooms::scheduling::read_schedule;
use anyhow::{Context, ensure};
use check::command::{Console, Verdict};
use dungeon_rules::plan::{Plan, solve};
use rules::day::Day;
use rules::seed::Seed;
use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

pub fn dungeon(console: &Console, seed: Seed, map: Option<&Path>) -> anyhow::Result<Verdict> {
    let schedule = read_schedule()?;
    let plan = schedule.plan_of(seed);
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
    let mut text = in_words(&plan)?;
    if let Some((charter, day)) = schedule.charter_of(seed).zip(Day::of_seed(seed)) {
        text.extend(charter.twist_on(day).map(|it| format!("\nThe twist: {it}")));
        let room = plan.rooms.iter().find(|room| room.key.is_some());
        let challenge = room.and_then(|room| charter.challenge(room.seed));
        let challenge = challenge.map(|it| format!("{it:?}").to_lowercase());
        text.extend(challenge.map(|it| format!("\nThe key's challenge: {it}")));
    }
    console.output.print(&plan, text);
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

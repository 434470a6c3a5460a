//! `keepsake schedule`.

use crate::rooms::{Census, scheduling};
use check::command::{Console, Verdict};
use rules::day::Day;
use serde_json::json;

pub fn schedule(console: &Console, from: Option<Day>) -> anyhow::Result<Verdict> {
    let (headless, mut census) = (console.headless()?, Census::default());
    census.renew(&headless.assets());
    if let Some(from) = from {
        scheduling::schedule(&census, from)?;
    }
    let (schedule, waiting) = (scheduling::read_schedule()?, scheduling::waiting(&census)?);
    let periods = (schedule.periods().iter()).map(|it| (it.from, it.stock.rooms.len()));
    let mut lines: Vec<_> = (periods.clone())
        .map(|(from, rooms)| format!("From {from}: {rooms} rooms"))
        .collect();
    if waiting.is_empty() {
        lines.push("Nothing waits for a date.".into());
    } else {
        lines.push("These wait for `keepsake schedule --from DATE`:".into());
        lines.extend(waiting.iter().map(|change| format!("  {change}")));
    }
    let periods =
        Vec::from_iter(periods.map(|(from, rooms)| json!({"from": from, "rooms": rooms})));
    let report = json!({"periods": periods, "waiting": waiting});
    console.output.print(&report, lines.join("\n"));
    Ok(Verdict::Holds)
}

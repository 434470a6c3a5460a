//! Pad events from a file, so that the real program can be tested on a machine with no pad.

use rules::seating::{PadEvent, PadId};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Reports each line as it is added, such as `[0, {"Pressed": "South"}]`.
pub fn follow(file: &Path, report: impl Fn(PadId, PadEvent)) -> anyhow::Result<()> {
    let (mut lines, mut line) = (BufReader::new(File::open(file)?), String::new());
    loop {
        lines.read_line(&mut line)?;
        if line.ends_with('\n') {
            let (pad, event) = serde_json::from_str(&std::mem::take(&mut line))?;
            report(pad, event);
        } else {
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}

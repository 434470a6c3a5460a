//! Events from a file, so that the real program can be tested with no pad and no touch screen.

use fyrox::core::log::Log;
use fyrox::event::{DeviceId, Touch};
use serde::de::DeserializeOwned;
use shell::SharedTouches;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// Names a file of made-up touches.
const TOUCHES: &str = "KEEPSAKE_TOUCH_EVENTS";

/// Each line has a finger, a phase and a place in the window, such as `[1, "Started", 96, 400]`.
pub fn touches() -> SharedTouches {
    let touches = SharedTouches::default();
    if let Some(file) = std::env::var_os(TOUCHES) {
        let shared = touches.clone();
        let report = move |(id, phase, x, y): (_, _, f64, f64)| {
            shared.lock().push(Touch {
                device_id: DeviceId::dummy(),
                phase,
                location: (x, y).into(),
                force: None,
                id,
            });
        };
        std::thread::spawn(move || {
            if let Err(reason) = follow(file.as_ref(), report) {
                Log::warn(format!("No more made-up touches: {reason}"));
            }
        });
    }
    touches
}

/// Reports each line as it is added, such as `[0, {"Pressed": "South"}]`.
pub fn follow<T: DeserializeOwned>(file: &Path, report: impl Fn(T)) -> anyhow::Result<()> {
    let (mut lines, mut line) = (BufReader::new(File::open(file)?), String::new());
    loop {
        lines.read_line(&mut line)?;
        if line.ends_with('\n') {
            report(serde_json::from_str(&std::mem::take(&mut line))?);
        } else {
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}

//! All that the shell asks of the operating system itself, apart from the keyboard's layout.

use crate::browser::browser;
use rules::launch::Program;
use rules::save::Change;
use std::io;
use std::process::{Command, Stdio};

/// The engine cannot refuse to close its window, so the question gets a new one.
pub fn ask_in_new_window(program: &Program, unsaved: &[Change]) -> io::Result<()> {
    let mut child = (Command::new(&program.file).arg("unsaved"))
        .current_dir(&program.started_in)
        .stdin(Stdio::piped())
        .spawn()?;
    let input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    Ok(serde_json::to_writer(input, unsaved)?)
}

/// For when the files that would show a problem are themselves broken.
pub fn give_up(problem: &str) -> ! {
    if let Some(browser) = browser() {
        browser.give_up(problem);
    }
    std::process::exit(2)
}

/// Reading a level frees tens of megabytes in small pieces, which glibc would keep for good.
pub fn return_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and may be called at any time from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}

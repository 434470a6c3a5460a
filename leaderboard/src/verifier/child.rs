//! A child process with limits on its time, memory and output.

use std::io;
use std::process::{Output, Stdio};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;

/// Of each of its two streams. The rest is thrown away.
const MOST_OUTPUT_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub time: Duration,
    pub bytes: u64,
}

/// `None` if it ran out of time, and was killed.
pub async fn run(mut command: Command, bounds: Bounds) -> io::Result<Option<Output>> {
    (command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped()))
    .kill_on_drop(true);
    #[cfg(unix)]
    confine(&mut command, bounds.bytes);
    let mut child = command.spawn()?;
    let (stdout, stderr) = (start_of(child.stdout.take()), start_of(child.stderr.take()));
    let finish = async { tokio::try_join!(child.wait(), stdout, stderr) };
    let Ok(finished) = tokio::time::timeout(bounds.time, finish).await else {
        child.kill().await?;
        return Ok(None);
    };
    let (status, stdout, stderr) = finished?;
    Ok(Some(Output {
        status,
        stdout,
        stderr,
    }))
}

async fn start_of(stream: Option<impl AsyncRead + Unpin>) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    if let Some(mut stream) = stream {
        (&mut stream)
            .take(MOST_OUTPUT_BYTES)
            .read_to_end(&mut start)
            .await?;
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await?;
    }
    Ok(start)
}

#[cfg(unix)]
fn confine(command: &mut Command, bytes: u64) {
    // RLIMIT_AS would also count the address space that each thread's allocator only reserves. On
    // macOS RLIMIT_DATA counts that too, and any useful limit is refused as already exceeded.
    let memory = cfg!(target_os = "linux").then_some((libc::RLIMIT_DATA, bytes));
    let set_limits = move || {
        for (resource, most) in memory.into_iter().chain([(libc::RLIMIT_CORE, 0)]) {
            let limit = libc::rlimit {
                rlim_cur: most as libc::rlim_t,
                rlim_max: most as libc::rlim_t,
            };
            // SAFETY: `limit` outlives the call.
            if unsafe { libc::setrlimit(resource, &limit) } != 0 {
                return Err(io::Error::last_os_error());
            }
        }
        // It dies with a server that is killed, which could no longer time it.
        #[cfg(target_os = "linux")]
        // SAFETY: this option takes one number.
        if unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) } != 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(())
    };
    // SAFETY: between fork and exec it makes only system calls, and takes no lock and no memory.
    unsafe { command.pre_exec(set_limits) };
}

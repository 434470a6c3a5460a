//! Outliving a script's panic while it is being tuned. Anywhere else, a panic is a crash.

use std::any::Any;
use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::Once;

thread_local! {
    static SURVIVES: Cell<bool> = const { Cell::new(false) };
    /// The file and line of the latest panic.
    static PLACE: Cell<Option<(String, u32)>> = const { Cell::new(None) };
    static SHIELDED: Cell<Option<Panic>> = const { Cell::new(None) };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panic {
    place: Option<(String, u32)>,
    message: String,
    /// The script that was running, for a panic that comes from deep inside the engine.
    pub culprit: Option<String>,
}

impl Panic {
    pub(crate) fn of(payload: &(dyn Any + Send)) -> Self {
        let message = (payload.downcast_ref::<&str>().copied())
            .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        Self {
            place: PLACE.take(),
            message: message.unwrap_or("no reason was given").into(),
            culprit: None,
        }
    }

    /// Whether it is known to be in the project's code, whose paths the compiler keeps relative.
    pub(crate) fn is_in_project(&self) -> bool {
        (self.place.as_ref()).is_some_and(|(file, _)| !Path::new(file).has_root())
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((file, line)) = &self.place {
            write!(f, "{file}:{line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// From now on, [`catch`] and [`shield`] stop this thread's panics. A reloaded library calls it for
/// itself: it has its own copy of this module, and perhaps of the panic hook.
pub fn survive() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if SURVIVES.get() {
                PLACE.set(panic.location().map(|it| (it.file().into(), it.line())));
            }
            earlier(panic);
        }));
    });
    SURVIVES.set(true);
}

pub fn are_survived() -> bool {
    SURVIVES.get()
}

pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    match are_survived() {
        true => catch_unwind(AssertUnwindSafe(work)).map_err(|payload| Panic::of(&*payload)),
        false => Ok(work()),
    }
}

/// For a script's panic that must not unwind through the engine, which would lose the script. The
/// first is kept for [`take_shielded`].
pub fn shield(panic: Panic, culprit: String) {
    let culprit = Some(culprit);
    SHIELDED.set(SHIELDED.take().or(Some(Panic { culprit, ..panic })));
}

pub fn take_shielded() -> Option<Panic> {
    SHIELDED.take()
}

/// Gives the panic that was shielded during `work`, which is then nobody else's.
pub(crate) fn apart<T>(work: impl FnOnce() -> T) -> (T, Option<Panic>) {
    let outer = SHIELDED.take();
    let outcome = work();
    (outcome, SHIELDED.replace(outer))
}

/// What came of some work, which may be a panic that has not unwound yet.
#[must_use]
pub struct Deferred<T>(std::thread::Result<T>);

/// For code that takes something out of a scene while `work` runs. Put it back, and then
/// [resume](Deferred::resume), so that the run can go on after a panic.
pub fn defer<T>(work: impl FnOnce() -> T) -> Deferred<T> {
    Deferred(catch_unwind(AssertUnwindSafe(work)))
}

impl<T> Deferred<T> {
    pub fn resume(self) -> T {
        self.0.unwrap_or_else(|payload| resume_unwind(payload))
    }
}

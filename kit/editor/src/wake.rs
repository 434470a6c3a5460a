//! Letting work in the background wake the editor, which sleeps whenever nobody touches it.
//!
//! Staying awake instead would redraw all the time, and take the processor from the game or the
//! bot. The one thing that wakes the editor from another thread is its list of loading scenes.

use fyrox::core::parking_lot::Mutex;
use fyrox::engine::ApplicationLoopController;
use fyrox::event_loop::EventLoopProxy;
use fyrox::fxhash::FxHashSet;
use fyroxed_base::{Editor, plugin::EditorPlugin};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::time::Duration;

const NO_SCENE: &str = "";
const POLL: Duration = Duration::from_millis(250);
/// The editor draws nothing once it is asleep again, and a panel may show news an update later.
const FURTHER_UPDATES: u8 = 2;

#[derive(Clone)]
pub struct Waker {
    loading: Arc<Mutex<FxHashSet<PathBuf>>>,
    window: Arc<Mutex<Option<EventLoopProxy<()>>>>,
    is_polling: Arc<AtomicBool>,
    updates_owed: Arc<AtomicU8>,
}

impl Waker {
    pub fn of(editor: &Editor) -> Self {
        Self {
            loading: editor.loading_scenes.clone(),
            window: Arc::default(),
            is_polling: Arc::default(),
            updates_owed: Arc::default(),
        }
    }

    /// With no window the editor never sleeps, and waking does nothing.
    pub fn connect(&self, window: EventLoopProxy<()>) {
        *self.window.lock() = Some(window);
    }

    pub fn wake(&self) {
        self.updates_owed.store(FURTHER_UPDATES, Ordering::Relaxed);
        self.ask_for_update();
    }

    fn ask_for_update(&self) {
        if let Some(window) = &*self.window.lock() {
            self.loading.lock().insert(NO_SCENE.into());
            _ = window.send_event(());
        }
    }

    /// For something that is looked at again at every update. Each waking brings several updates, so
    /// a timer for each would multiply.
    pub fn poll(&self) {
        if !self.is_polling.swap(true, Ordering::Relaxed) {
            let waker = self.clone();
            std::thread::spawn(move || {
                std::thread::sleep(POLL);
                waker.is_polling.store(false, Ordering::Relaxed);
                waker.wake();
            });
        }
    }

    pub fn wake_after(&self, delay: Duration) {
        let waker = self.clone();
        std::thread::spawn(move || {
            std::thread::sleep(delay);
            waker.wake();
        });
    }
}

impl EditorPlugin for Waker {
    fn on_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        self.loading.lock().remove(Path::new(NO_SCENE));
    }

    fn on_post_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        let (order, one_less) = (Ordering::Relaxed, |it: u8| it.checked_sub(1));
        if self
            .updates_owed
            .fetch_update(order, order, one_less)
            .is_ok()
        {
            self.ask_for_update();
        }
    }
}

//! Letting go of what an earlier scene needed.

use crate::app::App;
use fyrox::engine::GraphicsContext;

/// A prefab holds other prefabs, which hold materials and then pictures.
const LONGEST_CHAIN: usize = 6;

impl App<'_, '_, '_> {
    /// Once a new scene is on show. The engine would keep everything for another minute.
    pub fn free_memory(&mut self) {
        for _ in 0..LONGEST_CHAIN {
            self.context
                .resource_manager
                .state()
                .destroy_unused_resources();
        }
        if let (None, GraphicsContext::Initialized(graphics)) =
            (&self.state.session, &mut *self.context.graphics_context)
        {
            graphics.renderer.flush();
            self.state.stage.outdate_picture();
        }
        // Reading a level frees tens of megabytes in small pieces, which glibc would keep for good.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it takes no pointer, and may be called at any time from any thread.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}

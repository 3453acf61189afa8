//! Work on a position that takes too long for the window's own thread.

use std::cell::OnceCell;
use std::sync::{Arc, Mutex, OnceLock};

use egui::Context;
use viewscreen_engine::State;

/// Work waits its turn here, so that a run of quick entries leaves only the last one's to do.
static TURN: Mutex<()> = Mutex::new(());

/// A result that is worked out once, on another thread, when it is first asked for.
pub(crate) struct Background<T>(OnceCell<Arc<OnceLock<T>>>);

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(OnceCell::new())
    }
}

impl<T: Send + Sync + 'static> Background<T> {
    /// Starts `work` unless it has been started. The window is repainted when it is done.
    pub(crate) fn start(
        &self,
        ctx: &Context,
        state: &State,
        work: impl FnOnce(&State) -> T + Send + 'static,
    ) {
        self.0.get_or_init(|| {
            let result: Arc<OnceLock<T>> = Arc::default();
            let (wanted, ctx, state) = (Arc::downgrade(&result), ctx.clone(), state.clone());
            std::thread::spawn(move || {
                let _turn = TURN.lock();
                if let Some(result) = wanted.upgrade() {
                    result.get_or_init(|| work(&state));
                    ctx.request_repaint();
                }
            });
            result
        });
    }

    /// None until the work is done.
    pub(crate) fn get(&self) -> Option<&T> {
        self.0.get()?.get()
    }
}

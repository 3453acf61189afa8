//! What the system gave the window when it opened.

use std::sync::{Arc, Weak};

use eframe::glow::HasContext;
use egui::{Context, Id};
use winit::window::Window;

#[derive(Clone, Default)]
pub(crate) struct Desktop {
    window: Weak<Window>,
    pub(crate) graphics: Option<String>,
}

impl Desktop {
    pub(crate) fn note(opening: &eframe::CreationContext<'_>) -> Self {
        let graphics = opening.gl.as_ref().map(|gl| {
            let (it, kind) = (gl.version(), if gl.version().is_embedded { "OpenGL ES" } else { "OpenGL" });
            format!("{kind} {}.{} {}", it.major, it.minor, it.vendor_info)
        });
        let desktop =
            Self { window: opening.winit_window().map(Arc::downgrade).unwrap_or_default(), graphics };
        opening.egui_ctx.data_mut(|data| data.insert_temp(Id::NULL, desktop.clone()));
        desktop
    }

    pub(crate) fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// Without its parent, a dialog can open behind the window.
    pub(crate) fn file_dialog(&self) -> rfd::FileDialog {
        self.window.upgrade().iter().fold(rfd::FileDialog::new(), |dialog, window| dialog.set_parent(window))
    }
}

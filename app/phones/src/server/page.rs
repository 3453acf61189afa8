//! The page's files, which hold nothing of any game.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! file {
    ($name:literal) => {
        (concat!("/", $name), include_bytes!(concat!("../../page/", $name)))
    };
}

const FILES: [(&str, &[u8]); 13] = [
    ("/", include_bytes!("../../page/index.html")),
    ("/icon.svg", include_bytes!("../../../../assets/package/viewscreen.svg")),
    ("/body.ttf", include_bytes!("../../../../assets/fonts/Barlow-Medium.ttf")),
    ("/display.ttf", include_bytes!("../../../../assets/fonts/BarlowCondensed-SemiBold.ttf")),
    file!("style.css"),
    file!("camera.js"),
    file!("dom.js"),
    file!("drafts.js"),
    file!("link.js"),
    file!("main.js"),
    file!("map.js"),
    file!("signal.js"),
    file!("toast.js"),
];

pub(super) async fn serve(uri: Uri) -> Response {
    let Some((name, bytes)) = FILES.into_iter().find(|(name, _)| *name == uri.path()) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let (kind, caching) = match name.rsplit('.').next() {
        Some("js") => ("text/javascript; charset=utf-8", "no-cache"),
        Some("css") => ("text/css; charset=utf-8", "no-cache"),
        Some("svg") => ("image/svg+xml", "max-age=86400"),
        Some("ttf") => ("font/ttf", "max-age=86400"),
        _ => ("text/html; charset=utf-8", "no-cache"),
    };
    ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, caching)], bytes).into_response()
}

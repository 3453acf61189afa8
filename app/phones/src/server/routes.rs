//! What a phone can ask for. docs/phones.md lists the requests.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router, middleware};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout, timeout_at};
use viewscreen_markers::Picture;

use super::guard::{self, Refusal};
use super::{PATIENCE, Posted, Shared, page};
use crate::camera::{Sender, Shot};
use crate::invitation::{GuestId, Role};
use crate::scene::lock;
use crate::screens::Look;

const MOST_REQUEST_BYTES: usize = 64_000;
/// A JPEG of 50 megapixels takes about 20 MB.
const MOST_PICTURE_BYTES: usize = 64_000_000;
const UPLOAD_TAKES: Duration = Duration::from_secs(60);
/// A phone that is waiting for news hears this often that there is none.
const NO_NEWS_AFTER: Duration = Duration::from_secs(8);

type Served = Result<Response, Refusal>;

#[derive(Deserialize)]
struct Join {
    token: String,
}

#[derive(Deserialize)]
struct Looking {
    look: Look,
    /// The stamp of the screen that the phone has.
    #[serde(default)]
    seen: String,
}

pub(super) fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/join", post(join))
        .route("/seat", post(seat))
        .route("/screen", post(screen))
        .route("/tap", post(tap))
        .route("/photo", post(|State(shared), guest, body| picture(shared, guest, body, Shot::Photo)))
        .route("/frame", post(|State(shared), guest, body| picture(shared, guest, body, Shot::LiveFrame)))
        .fallback(get(page::serve))
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard::guard))
        .with_state(shared)
}

async fn read(body: Body, most_bytes: usize, patience: Duration) -> Result<Bytes, Refusal> {
    let too_large = || {
        let limit = match most_bytes / 1_000_000 {
            0 => format!("{} kB", most_bytes / 1000),
            megabytes => format!("{megabytes} MB"),
        };
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("That is over the limit of {limit}."))
    };
    if body.size_hint().lower() > most_bytes as u64 {
        return Err(too_large());
    }
    let bytes = timeout(patience, to_bytes(body, most_bytes)).await;
    bytes
        .map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "That took too long to arrive."))?
        .map_err(|_| too_large())
}

async fn read_json<T: DeserializeOwned>(body: Body) -> Result<T, Refusal> {
    serde_json::from_slice(&read(body, MOST_REQUEST_BYTES, PATIENCE).await?)
        .map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, format!("That is not understood: {error}.")))
}

fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

fn unavailable(_: impl std::error::Error) -> Refusal {
    Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "The game cannot answer now.")
}

/// Swaps the token for a cookie. A guest who scans the code again stays who they were.
async fn join(State(shared): State<Arc<Shared>>, guest: Option<Extension<GuestId>>, body: Body) -> Served {
    let Join { token } = read_json(body).await?;
    let mut invitation = lock(&shared.invitation);
    if guest.is_some() {
        return Ok(StatusCode::NO_CONTENT.into_response());
    } else if !invitation.has_token(&token) {
        return Err(Refusal::uninvited());
    }
    let cookie = guard::cookie(&shared, &invitation.admit());
    (shared.wake)();
    Ok((StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie)]).into_response())
}

async fn seat(State(shared): State<Arc<Shared>>, guest: GuestId, body: Body) -> Served {
    let role: Role = read_json(body).await?;
    if role.seat().is_some_and(|seat| !shared.scene().public.position.consoles.contains_key(&seat)) {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "This game has no such seat."));
    } else if !lock(&shared.invitation).give_role(guest, role) {
        return Err(Refusal::new(StatusCode::CONFLICT, "Another phone has that seat. The host can free it."));
    }
    (shared.wake)();
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Answers as soon as the phone's screen would differ from the one that it has. Nothing is queued for a phone, so
/// one that has stalled or slept costs nothing, and is whole again with its next request.
async fn screen(State(shared): State<Arc<Shared>>, guest: GuestId, body: Body) -> Served {
    let Looking { look, seen } = read_json(body).await?;
    let (mut scenes, deadline) = (shared.scene.subscribe(), Instant::now() + NO_NEWS_AFTER);
    loop {
        let (scene, look) = (Arc::clone(&scenes.borrow_and_update()), look.clone());
        let role = lock(&shared.invitation).role_of(guest).ok_or_else(Refusal::uninvited)?;
        let drawn = spawn_blocking(move || scene.screen(role, &look)).await.map_err(unavailable)?;
        if let Some(screen) = drawn.filter(|it| it.stamp != seen) {
            return serde_json::to_string(&*screen).map(json).map_err(unavailable);
        } else if !matches!(timeout_at(deadline, scenes.changed()).await, Ok(Ok(()))) {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
    }
}

async fn tap(State(shared): State<Arc<Shared>>, guest: GuestId, body: Body) -> Served {
    let (tap, (reply_to, reply)) = (read_json(body).await?, oneshot::channel());
    shared.outbox.send(Posted { guest, tap, reply_to }).map_err(unavailable)?;
    (shared.wake)();
    serde_json::to_string(&reply.await.map_err(unavailable)?).map(json).map_err(unavailable)
}

async fn picture(shared: Arc<Shared>, guest: GuestId, body: Body, shot: Shot) -> Served {
    let _turn =
        timeout(PATIENCE, shared.uploads.acquire()).await.map_err(unavailable)?.map_err(unavailable)?;
    let bytes = read(body, MOST_PICTURE_BYTES, UPLOAD_TAKES).await?;
    let decode = if shot == Shot::Photo { Picture::decode_in_colour } else { Picture::decode };
    let picture = spawn_blocking(move || decode(bytes)).await.map_err(unavailable)?;
    let picture = picture
        .map_err(|error| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, format!("Not read: {error}.")))?;
    if !Sender::supply(&mut lock(&shared.sender), guest, shot, picture) {
        return Err(Refusal::new(StatusCode::CONFLICT, "Another phone is the live camera."));
    }
    (shared.wake)();
    Ok(StatusCode::NO_CONTENT.into_response())
}

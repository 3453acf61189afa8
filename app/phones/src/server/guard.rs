//! What every request has to pass, and what every response carries.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Peer, Shared};
use crate::invitation::GuestId;
use crate::scene::lock;

/// A phone asks once for each change on the table, each tap and each frame.
const MOST_REQUESTS_A_SECOND: u32 = 200;
/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// A status, and a sentence for the player.
pub(super) struct Refusal(pub(super) StatusCode, pub(super) String);

impl Refusal {
    pub(super) fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self(status, reason.into())
    }

    pub(super) fn uninvited() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "Scan the code that Invite phones shows on the shared screen.")
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

/// The requests of this second. A guest's count apart from any stranger's at the same address.
#[derive(Default)]
pub(super) struct Rates {
    since: Option<Instant>,
    counts: BTreeMap<(IpAddr, Option<GuestId>), u32>,
}

impl Rates {
    fn admit(&mut self, ip: IpAddr, guest: Option<GuestId>) -> bool {
        if self.since.is_none_or(|since| since.elapsed() >= Duration::from_secs(1)) {
            *self = Self { since: Some(Instant::now()), counts: BTreeMap::new() };
        }
        let count = self.counts.entry((ip, guest)).or_default();
        *count += 1;
        *count <= MOST_REQUESTS_A_SECOND
    }
}

/// A handler that takes this is for guests alone.
impl<S: Sync> FromRequestParts<S> for GuestId {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Response> {
        parts.extensions.get().copied().ok_or_else(|| Refusal::uninvited().into_response())
    }
}

/// Browsers share cookies between ports, so two games on one computer need two names.
fn cookie_name(shared: &Shared) -> String {
    format!("viewscreen-{}", shared.address.port())
}

pub(super) fn cookie(shared: &Shared, key: &str) -> String {
    format!("{}={key}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Strict", cookie_name(shared))
}

fn guest(shared: &Shared, headers: &HeaderMap, ip: IpAddr) -> Option<GuestId> {
    let (name, lines) = (cookie_name(shared), headers.get_all(header::COOKIE));
    let cookies = lines.iter().filter_map(|it| it.to_str().ok()).flat_map(|it| it.split(';'));
    let keys = cookies.filter_map(|it| it.trim().strip_prefix(&name)?.strip_prefix('='));
    keys.map(GuestId::of).find(|&id| lock(&shared.invitation).hear_from(id, ip))
}

fn check(shared: &Shared, peer: Peer, request: &mut Request) -> Result<(), Refusal> {
    let (scheme, usual_port) = if peer.is_secure { ("https", ":443") } else { ("http", ":80") };
    let address = shared.address.to_string();
    let host = address.strip_suffix(usual_port).unwrap_or(&address);
    let own = format!("{scheme}://{host}");
    // Any other name may be a site that has pointed itself at this computer.
    if request.headers().get(header::HOST).is_none_or(|it| it != host) {
        return Err(Refusal::new(StatusCode::MISDIRECTED_REQUEST, "Use the address in the QR code."));
    }
    if !request.headers().get(header::ORIGIN).map_or(request.method() == Method::GET, |it| it == &own) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "Only the game's own page may ask that."));
    }
    let guest = guest(shared, request.headers(), peer.ip);
    if !lock(&shared.rates).admit(peer.ip, guest) {
        return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, "Too many requests. Wait a second."));
    }
    guest.map(|id| request.extensions_mut().insert(id));
    Ok(())
}

pub(super) async fn guard(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match check(&shared, peer, &mut request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let headers = response.headers_mut();
    HEADERS.into_iter().for_each(|(name, value)| _ = headers.insert(name, HeaderValue::from_static(value)));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_off_and_costs_no_guest_their_share() {
        let (ip, later) = (IpAddr::from([192, 168, 1, 5]), Instant::now() + Duration::from_secs(3600));
        let mut rates = Rates { since: Some(later), counts: BTreeMap::new() };
        assert_eq!((0..1000).filter(|_| rates.admit(ip, None)).count(), 200);
        assert!(rates.admit(ip, Some(GuestId::of("a key"))));
    }
}

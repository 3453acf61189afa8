//! The host's handle on the phones.

use std::collections::BTreeSet;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use viewscreen_engine::FactionId;
use viewscreen_host::Host;
use viewscreen_host::watch::Watcher;

use crate::camera::{PhoneCamera, Reading};
use crate::invitation::{Guest, Invitation};
use crate::network::{InviteError, Listen};
use crate::scene::{Outline, Scene, lock};
use crate::server::{Posted, Server, Shared};
use crate::taps::Ledger;

/// How often a phone's camera is looked in on.
const CAMERA_STEP: Duration = Duration::from_millis(250);

/// For when no phone connects.
pub const WHAT_TO_CHECK: [&str; 5] = [
    "Is the phone on the same Wi-Fi as this computer, and not on mobile data or a VPN?",
    "Guest, hotel and campus networks keep devices apart. Use one phone's hotspot for everyone.",
    "Does the firewall let Viewscreen in? On Windows, the network must be marked Private.",
    "On macOS, allow Viewscreen under Privacy & Security, Local Network.",
    "If this computer has several addresses, try another.",
];

/// Listens until it is dropped. No method waits for a phone.
pub struct Phones {
    _server: Server,
    shared: Arc<Shared>,
    inbox: mpsc::Receiver<Posted>,
    ledger: Ledger,
    /// The one that the caller's watcher follows.
    camera: Option<PhoneCamera>,
}

impl Phones {
    /// `wake` is called from another thread when [`Self::serve`] has work, and must not wait.
    pub fn invite(
        host: &mut Host,
        mut invitation: Invitation,
        listen: Listen,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, InviteError> {
        let (listener, address) = listen.bind(invitation.address())?;
        invitation.move_to(address);
        let seats = seats_of(&invitation);
        host.seat_phones(seats.clone(), invitation.seals_choices);
        let scene = Scene::of(host, &seats, Outline::of(host, invitation.changes, None), None);
        let (outbox, inbox) = mpsc::channel();
        let shared = Arc::new(Shared::new(address, invitation, scene, outbox, Box::new(wake)));
        let server = Server::start(listener, &shared).map_err(|it| InviteError::CannotListen(address, it))?;
        Ok(Self { _server: server, shared, inbox, ledger: Ledger::new(host), camera: None })
    }

    pub fn address(&self) -> SocketAddr {
        self.shared.address
    }

    /// What the QR code holds. A browser sends no server what follows the `#`.
    pub fn link(&self) -> String {
        format!("http://{}/#{}", self.address(), lock(&self.shared.invitation).token)
    }

    pub fn guests(&self) -> Vec<Guest> {
        lock(&self.shared.invitation).guests().to_vec()
    }

    /// Lets any guest take the seat.
    pub fn free(&self, seat: FactionId) {
        lock(&self.shared.invitation).free(seat);
    }

    pub fn seals_choices(&self) -> bool {
        lock(&self.shared.invitation).seals_choices
    }

    /// Without this, bids are made in the open and in turn, as the rulebooks have it.
    pub fn seal_choices(&self, is_wanted: bool) {
        let mut invitation = lock(&self.shared.invitation);
        invitation.seals_choices = is_wanted;
        invitation.note_change();
    }

    /// Why the seats will not outlast a restart, if that is news.
    pub fn take_failure(&self) -> Option<io::Error> {
        lock(&self.shared.invitation).failure.take()
    }

    /// Stops listening, and voids the code and every seat.
    pub fn end(self, host: &mut Host) -> io::Result<()> {
        host.seat_phones(BTreeSet::new(), false);
        lock(&self.shared.invitation).end()
    }

    /// The pictures that a phone has lately sent. The watcher that is given to [`Self::serve`] should follow these.
    pub fn camera(&mut self) -> Option<PhoneCamera> {
        let mut sender = lock(&self.shared.sender);
        sender.take_if(|it| it.has_lapsed());
        self.camera = sender.as_ref().map(|it| it.camera.clone());
        self.camera.clone()
    }

    /// Carries out the taps that have come in, and shows the phones whatever has changed. Says how soon to call again unwoken.
    pub fn serve(&mut self, host: &mut Host, watcher: Option<&Watcher>) -> Option<Duration> {
        let (seats, seals_choices, guest_changes) = {
            let invitation = lock(&self.shared.invitation);
            (seats_of(&invitation), invitation.seals_choices, invitation.changes)
        };
        host.seat_phones(seats.clone(), seals_choices);
        // Those that come in meanwhile wait for the next call, so that a busy phone cannot keep the table waiting.
        let posted: Vec<Posted> = self.inbox.try_iter().collect();
        let mut replies = Vec::new();
        for Posted { guest, tap, reply_to } in posted {
            let role = lock(&self.shared.invitation).role_of(guest);
            replies.extend(role.map(|role| (reply_to, self.ledger.answer(host, guest, role.viewer(), tap))));
        }

        let sender = lock(&self.shared.sender).as_ref().map(|it| (it.shot, it.camera.clone()));
        let camera = sender.map(|(shot, camera)| {
            (shot, watcher.filter(|_| self.camera == Some(camera)).and_then(Reading::of))
        });
        let again_after = camera.as_ref().map(|_| CAMERA_STEP);
        let outline = Outline::of(host, guest_changes, camera);
        let last = self.shared.scene();
        if last.outline != outline {
            self.shared.publish(Scene::of(host, &seats, outline, Some(&last)));
        }
        // A phone that has gone will ask again.
        replies.into_iter().for_each(|(reply_to, reply)| _ = reply_to.send(reply));
        again_after
    }
}

fn seats_of(invitation: &Invitation) -> BTreeSet<FactionId> {
    invitation.guests().iter().filter_map(|it| it.role.seat()).collect()
}

//! A host with its phones' server.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};

use serde_json::json;
use viewscreen_host::Host;
use viewscreen_host::session::Session;
use viewscreen_phones::{Invitation, Phones};

use crate::phone::Phone;

/// Serves on a thread of its own until it is dropped.
pub(crate) struct Table {
    inner: Arc<Mutex<Option<(Host, Phones)>>>,
    pub(crate) address: SocketAddr,
    pub(crate) token: String,
}

impl Table {
    pub(crate) fn of(session: Session, data_folder: Option<&Path>) -> Self {
        let (mut host, (wake, woken)) = (Host::new(session), mpsc::channel());
        host.seed_dice(7);
        let (invitation, anywhere) =
            (Invitation::to(host.session(), data_folder), "127.0.0.1:0".parse().unwrap());
        let phones = Phones::invite(&mut host, invitation, anywhere, move || _ = wake.send(())).unwrap();
        let (address, token) = (phones.address(), phones.link().split_once('#').unwrap().1.to_owned());
        let inner = Arc::new(Mutex::new(Some((host, phones))));
        let served = Arc::clone(&inner);
        std::thread::spawn(move || {
            for () in woken {
                served.lock().unwrap().iter_mut().for_each(|(host, phones)| _ = phones.serve(host, None));
            }
        });
        Self { inner, address, token }
    }

    /// Acts as the shared screen would, and lets the phones know.
    pub(crate) fn with<T>(&self, act: impl FnOnce(&mut Host, &mut Phones) -> T) -> T {
        let mut inner = self.inner.lock().unwrap();
        let (host, phones) = inner.as_mut().unwrap();
        let result = act(host, phones);
        phones.serve(host, None);
        result
    }

    pub(crate) fn close(&self) -> Option<(Host, Phones)> {
        self.inner.lock().ok()?.take()
    }

    pub(crate) fn guest(&self) -> Phone {
        Phone::joining(self.address, &self.token)
    }

    pub(crate) fn seated(&self, faction: &str) -> Phone {
        let phone = self.guest();
        assert_eq!(phone.post("/seat", &json!({ "seat": faction })).status, 204);
        self.with(|_, _| ());
        phone
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.close();
    }
}

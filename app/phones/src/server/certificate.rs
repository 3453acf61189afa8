//! The certificate without which a browser will not run its camera. It is kept, so that each phone warns only once.

use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use serde::{Deserialize, Serialize};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;

use crate::invitation::keep_private;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Apple's systems refuse one that lasts more than 825.
const DAYS_VALID: u32 = 800;

/// Both in DER.
#[derive(Serialize, Deserialize)]
struct Identity {
    certificate: Vec<u8>,
    key: Vec<u8>,
    renew_at: SystemTime,
}

/// One that cannot be kept still serves for this sitting.
pub(super) fn acceptor(ip: IpAddr, folder: Option<&Path>) -> Option<TlsAcceptor> {
    let path = folder.map(|it| it.join(format!("certificate-{ip}.json").replace(':', "-")));
    let kept = path.as_ref().and_then(|it| serde_json::from_slice::<Identity>(&std::fs::read(it).ok()?).ok());
    kept.filter(|it| SystemTime::now() < it.renew_at).and_then(Identity::into_acceptor).or_else(|| {
        let new = Identity::make(ip)?;
        if let Some(path) = &path {
            _ = keep_private(path, &serde_json::to_vec(&new).ok()?);
        }
        new.into_acceptor()
    })
}

impl Identity {
    fn make(ip: IpAddr) -> Option<Self> {
        let (now, key) = (SystemTime::now(), KeyPair::generate().ok()?);
        let mut params = CertificateParams::new([ip.to_string()]).ok()?;
        params.distinguished_name.push(DnType::CommonName, format!("Viewscreen at {ip}"));
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        params.not_before =
            rcgen::date_time_ymd(1970, 1, 1) + now.duration_since(SystemTime::UNIX_EPOCH).ok()? - DAY;
        params.not_after = params.not_before + DAY * DAYS_VALID;
        let certificate = params.self_signed(&key).ok()?.der().to_vec();
        Some(Self { certificate, key: key.serialize_der(), renew_at: now + DAY * (DAYS_VALID - 30) })
    }

    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but the alternative needs more build tools"
    )]
    fn into_acceptor(self) -> Option<TlsAcceptor> {
        let builder = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()));
        let builder = builder.with_safe_default_protocol_versions().ok()?.with_no_client_auth();
        let config =
            builder.with_single_cert(vec![self.certificate.into()], PrivateKeyDer::Pkcs8(self.key.into()));
        Some(Arc::new(config.ok()?).into())
    }
}

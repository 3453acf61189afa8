//! Which of this computer's addresses the phones can reach, and listening there.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The first that is free, so that a firewall's rule keeps working and a second window finds room.
const USUAL_PORTS: RangeInclusive<u16> = 8470..=8479;
/// What the names of tunnels and of virtual machines' adapters begin with, on Linux and macOS.
const VIRTUAL_PREFIXES: [&str; 21] = [
    "awdl", "br-", "bridge", "cni", "docker", "feth", "ham", "ipsec", "llw", "lxc", "lxd", "podman", "ppp",
    "tap", "tun", "utun", "veth", "virbr", "vnic", "wg", "zt",
];
/// Windows gives its adapters longer names.
const VIRTUAL_WORDS: [&str; 14] = [
    "bluetooth",
    "hamachi",
    "mullvad",
    "nordlynx",
    "proton",
    "tailscale",
    "vbox",
    "virtual",
    "vmnet",
    "vmware",
    "vpn",
    "warp",
    "wireguard",
    "zerotier",
];

#[derive(Debug, thiserror::Error)]
pub enum InviteError {
    #[error("Give an address and a port, such as 192.168.1.20:8470.")]
    NotAnAddress,
    #[error("{0} stands for every network. Give one of this computer's own addresses.")]
    EveryNetwork(IpAddr),
    #[error("This computer does not have the address {0} now.")]
    NoSuchAddress(IpAddr),
    #[error("Another program is using {0}.")]
    InUse(SocketAddr),
    #[error("Cannot listen at {0}: {1}.")]
    CannotListen(SocketAddr, io::Error),
}

/// Where to listen. What is left open stays as it last was, or else is the likeliest network and the usual port.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listen {
    pub ip: Option<IpAddr>,
    /// 0 for any that is free.
    pub port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalAddress {
    pub ip: IpAddr,
    pub adapter: String,
    pub kind: NetworkKind,
}

/// The likeliest to reach the phones first. This computer is always there, so those after it are only ever picked by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NetworkKind {
    WiFi,
    Local,
    ThisComputer,
    Virtual,
    Public,
}

impl From<SocketAddr> for Listen {
    fn from(address: SocketAddr) -> Self {
        Self { ip: Some(address.ip()), port: Some(address.port()) }
    }
}

impl FromStr for Listen {
    type Err = InviteError;

    fn from_str(typed: &str) -> Result<Self, InviteError> {
        let typed = typed.trim().to_lowercase().replace("localhost", "127.0.0.1");
        let with_port = typed.parse::<SocketAddr>().map(Self::from);
        with_port
            .or_else(|_| typed.parse().map(|ip| Self { ip: Some(ip), port: None }))
            .map_err(|_| InviteError::NotAnAddress)
    }
}

impl Listen {
    pub(crate) fn bind(self, last: Option<SocketAddr>) -> Result<(TcpListener, SocketAddr), InviteError> {
        let ip = self.ip.unwrap_or_else(|| {
            let own: Vec<IpAddr> = local_addresses().iter().map(|it| it.ip).collect();
            let kept = last.map(|it| it.ip()).filter(|it| own.contains(it) && !it.is_loopback());
            kept.or(own.first().copied()).unwrap_or(Ipv4Addr::LOCALHOST.into())
        });
        if let Some(port @ 1..) = self.port {
            return bind((ip, port).into());
        }
        let ports = last.map(|it| it.port()).into_iter().chain(USUAL_PORTS.filter(|_| self.port.is_none()));
        let mut tries = ports.map(|port| bind((ip, port).into()));
        tries.find(|it| !matches!(it, Err(InviteError::InUse(_)))).unwrap_or_else(|| bind((ip, 0).into()))
    }
}

fn bind(address: SocketAddr) -> Result<(TcpListener, SocketAddr), InviteError> {
    if address.ip().is_unspecified() {
        return Err(InviteError::EveryNetwork(address.ip()));
    }
    let bound =
        TcpListener::bind(address).and_then(|listener| listener.local_addr().map(|at| (listener, at)));
    bound.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => InviteError::InUse(address),
        ErrorKind::AddrNotAvailable => InviteError::NoSuchAddress(address.ip()),
        _ => InviteError::CannotListen(address, error),
    })
}

impl NetworkKind {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::WiFi => "Wi-Fi",
            Self::Local => "local network",
            Self::ThisComputer => "this computer only",
            Self::Virtual => "a VPN or virtual adapter",
            Self::Public => "may be open to the internet",
        }
    }

    fn of(adapter: &str, ip: Ipv4Addr, prefix_bits: u8) -> Self {
        let name = adapter.to_lowercase();
        // VirtualBox's own network, and the range that Tailscale and its like take.
        let is_tunnel_range = matches!(ip.octets(), [192, 168, 56, _] | [100, 64..=127, ..]);
        let is_virtual = VIRTUAL_PREFIXES.iter().any(|it| name.starts_with(it))
            || VIRTUAL_WORDS.iter().any(|it| name.contains(it));
        match () {
            () if ip.is_loopback() => Self::ThisComputer,
            () if is_virtual || is_tunnel_range || prefix_bits >= 30 || ip.is_link_local() => Self::Virtual,
            () if !ip.is_private() => Self::Public,
            () if ["wl", "wi-fi", "wifi"].iter().any(|it| name.starts_with(it)) => Self::WiFi,
            () => Self::Local,
        }
    }
}

/// This computer's IPv4 addresses, the best first. Nothing is sent to find them.
pub fn local_addresses() -> Vec<LocalAddress> {
    let adapters = if_addrs::get_if_addrs().unwrap_or_default();
    let working = adapters.iter().filter(|it| it.is_oper_up() || it.is_p2p());
    ranked(working.filter_map(|adapter| match &adapter.addr {
        if_addrs::IfAddr::V4(address) => Some((adapter.name.as_str(), address.ip, address.prefixlen)),
        if_addrs::IfAddr::V6(_) => None,
    }))
}

fn ranked<'a>(adapters: impl Iterator<Item = (&'a str, Ipv4Addr, u8)>) -> Vec<LocalAddress> {
    let others = adapters.filter(|(_, ip, _)| !ip.is_loopback());
    let address = |(name, ip, prefix_bits): (&str, Ipv4Addr, u8)| LocalAddress {
        ip: ip.into(),
        adapter: name.to_owned(),
        kind: NetworkKind::of(name, ip, prefix_bits),
    };
    let mut addresses: Vec<_> = others.chain([("loopback", Ipv4Addr::LOCALHOST, 8)]).map(address).collect();
    // Home routers hand out 192.168, and offices and tunnels more often 10 or 172.
    addresses.sort_by_key(|it| (it.kind, std::cmp::Reverse(it.ip)));
    addresses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(adapters: &[(&str, &str, u8)]) -> String {
        ranked(adapters.iter().map(|&(name, ip, bits)| (name, ip.parse().unwrap(), bits)))[0].ip.to_string()
    }

    #[test]
    fn the_real_network_comes_before_tunnels_and_virtual_machines() {
        let linux = [("docker0", "172.17.0.1", 16), ("wg0", "192.168.90.2", 24), ("wlp3s0", "10.0.0.7", 24)];
        let macos =
            [("utun4", "10.8.0.2", 24), ("bridge100", "192.168.64.1", 24), ("en0", "192.168.1.20", 24)];
        let windows = [
            ("vEthernet (WSL)", "192.168.200.1", 20),
            ("Ethernet 2", "192.168.56.1", 24),
            ("Office", "192.168.99.5", 32),
            ("Ethernet", "192.168.0.9", 24),
        ];
        assert_eq!([best(&linux), best(&macos), best(&windows)], ["10.0.0.7", "192.168.1.20", "192.168.0.9"]);
    }

    #[test]
    fn neither_a_tunnel_nor_a_public_address_is_chosen_unasked() {
        assert_eq!(best(&[("tailscale0", "100.70.1.2", 32), ("eth0", "203.0.113.9", 24)]), "127.0.0.1");
    }
}

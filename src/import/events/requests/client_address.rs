//! Finds the client's IP address among those that proxies have added to a request.

use std::net::IpAddr;
use std::sync::LazyLock;

use crate::dataset::personal::ip_address;

/// The networks from which Cloudflare, Fastly, Akamai and Google's load balancers reach a site's own server.
const CDN_NETWORKS: &str = "173.245.48.0/20 103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 141.101.64.0/18 \
    108.162.192.0/18 190.93.240.0/20 188.114.96.0/20 197.234.240.0/22 198.41.128.0/17 162.158.0.0/15 \
    104.16.0.0/13 104.24.0.0/14 172.64.0.0/13 131.0.72.0/22 2400:cb00::/32 2606:4700::/32 2803:f800::/32 \
    2405:b500::/32 2405:8100::/32 2a06:98c0::/29 2c0f:f248::/32 \
    23.235.32.0/20 43.249.72.0/22 103.244.50.0/24 103.245.222.0/23 103.245.224.0/24 104.156.80.0/20 \
    140.248.64.0/18 140.248.128.0/17 146.75.0.0/17 151.101.0.0/16 157.52.64.0/18 167.82.0.0/17 \
    167.82.128.0/20 167.82.160.0/20 167.82.224.0/20 172.111.64.0/18 185.31.16.0/22 199.27.72.0/21 \
    199.232.0.0/16 2a04:4e40::/32 2a04:4e42::/32 \
    2.16.0.0/13 23.0.0.0/12 23.32.0.0/11 23.192.0.0/11 95.100.0.0/15 184.24.0.0/13 \
    35.191.0.0/16 130.211.0.0/22";
/// Private, shared, loopback and link-local networks.
const LOCAL_NETWORKS: &str = "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 \
    ::1/128 fc00::/7 fe80::/10";
/// An address with one of these is the site's own, or that of a server behind it.
const SERVER_PORTS: [&str; 7] = [":80", ":443", ":3000", ":8000", ":8080", ":8443", ":9000"];

static CDNS: LazyLock<Networks> = LazyLock::new(|| Networks::of(CDN_NETWORKS));
static LOCAL: LazyLock<Networks> = LazyLock::new(|| Networks::of(LOCAL_NETWORKS));

/// A set of CIDR ranges, each as its prefix and the number of host bits.
struct Networks(Vec<(u128, u32)>);

impl Networks {
    fn of(list: &str) -> Self {
        let network = |text: &str| {
            let (address, length) = text.split_once('/')?;
            let address: IpAddr = address.parse().ok()?;
            let host_bits = if address.is_ipv4() { 32 } else { 128 } - length.parse::<u32>().ok()?;
            Some((bits(address) >> host_bits, host_bits))
        };
        Self(list.split_whitespace().filter_map(network).collect())
    }

    fn contain(&self, address: IpAddr) -> bool {
        let bits = bits(address);
        self.0.iter().any(|&(prefix, host_bits)| bits >> host_bits == prefix)
    }
}

fn bits(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

/// Who made a request, as far as the log shows.
#[derive(Debug, PartialEq)]
pub enum Client {
    /// The address that connected, or the name of its host.
    Peer(String),
    /// The address that a proxy forwarded.
    Forwarded(String),
    /// The log has only a CDN's address, which identifies nobody: one person comes through many of them.
    BehindCdn,
}

pub fn is_cdn(text: &str) -> bool {
    ip_address(text).is_some_and(|address| CDNS.contain(address))
}

/// The addresses in fields such as `"192.0.2.1, 10.0.0.1"` or `for=192.0.2.1;proto=https`, except those whose
/// port shows them to be a server's.
pub fn addresses(fields: &str) -> impl Iterator<Item = IpAddr> {
    let client = |word: &str| {
        let address = ip_address(word)?;
        let has_port = word.contains("]:") || word.contains('.') && word.rfind(':') > word.rfind('.');
        let is_server = LOCAL.contain(address) || SERVER_PORTS.iter().any(|port| word.ends_with(port));
        (!has_port || !is_server).then_some(address)
    };
    fields.split([' ', '\t', ',', ';', '=', '"', '\\', '(', ')']).filter_map(client)
}

/// Picks the client from the `forwarded` addresses, which start at the client's end, and the `peer` that
/// connected. The first public address counts, since a proxy in the client's own network may have put a
/// private one before it.
pub fn client(forwarded: impl Iterator<Item = IpAddr>, peer: &str) -> Client {
    let connected = ip_address(peer);
    let chain: Vec<IpAddr> = forwarded.chain(connected).collect();
    match chain.iter().find(|&&address| !LOCAL.contain(address)).or(chain.first()) {
        Some(&address) if CDNS.contain(address) => Client::BehindCdn,
        Some(&address) if Some(address) == connected => Client::Peer(address.to_string()),
        Some(address) => Client::Forwarded(address.to_string()),
        None => Client::Peer(peer.split(':').next().unwrap_or(peer).to_lowercase()),
    }
}

/// The client of a line in the combined log format, and a second address if that could equally be the
/// client's.
///
/// `first_fields` come before the identity and user fields. They hold the site's host, a forwarded-for list,
/// the peer, or several of these. `last_fields` follow the standard fields.
pub fn combined_client(first_fields: &str, last_fields: &str) -> (Client, Option<String>) {
    let mut words = first_fields.rsplit(' ');
    let peer = words.clone().find(|word| ip_address(word).is_some()).or(words.next()).unwrap_or("");
    let connected = ip_address(peer);
    let leading = addresses(first_fields).filter(|&address| Some(address) != connected);
    let mut forwarded: Vec<IpAddr> = addresses(last_fields).collect();
    if !forwarded.is_empty() || first_fields.contains([',', '"', '(']) {
        return (client(forwarded.into_iter().chain(leading), peer), None);
    }
    // Of two bare addresses, either may be the server's. Only a private or CDN network rules one out.
    let is_public = |address: &IpAddr| !LOCAL.contain(*address) && !CDNS.contain(*address);
    forwarded.extend(leading.filter(is_public));
    let other = connected.filter(|peer| !forwarded.is_empty() && is_public(peer));
    (client(forwarded.into_iter(), peer), other.map(|address| address.to_string()))
}

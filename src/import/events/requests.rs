//! One line of an access log as a request, in each server's format.

use serde_json::Value as Json;

use super::Format;
use crate::data::epoch_seconds;
use crate::import::{Input, read_date};

#[derive(Debug, PartialEq)]
pub struct Request {
    pub address: String,
    /// `None` where the format has no such field, and empty where the client sent none.
    pub agent: Option<String>,
    pub time: f64,
    pub method: String,
    pub target: String,
    pub status: u16,
}

pub fn recognise(input: &Input) -> Option<Format> {
    input.first_lines().find_map(|line| {
        if line.starts_with("#Fields:") {
            Some(Format::Cloudfront)
        } else if line.starts_with('{') {
            caddy(line).map(|_| Format::Caddy)
        } else {
            combined(line).map(|_| Format::AccessLog)
        }
    })
}

/// `addr - user [10/Oct/2000:13:55:36 -0700] "GET /p HTTP/1.1" 200 512 "referer" "agent"`, perhaps
/// with a host before it or more fields after it.
pub fn combined(line: &str) -> Option<Request> {
    let (who, rest) = line.split_once(" [")?;
    let (time, rest) = rest.split_once("] ")?;
    let (request, rest) = quoted(rest)?;
    let mut numbers = rest.trim_start().splitn(3, ' ');
    let status = numbers.next()?.parse().ok()?;
    let agent = match numbers.nth(1).filter(|rest| rest.starts_with('"')) {
        Some(rest) => Some(quoted(quoted(rest)?.1.trim_start())?.0),
        None => None,
    };
    let (method, rest) = request.split_once(' ')?;
    Some(Request {
        // The address is the third word from the end; it can be a name, or follow the site's host.
        address: who
            .rsplit(' ')
            .skip(2)
            .find(|word| word.parse::<std::net::IpAddr>().is_ok())
            .or(who.rsplit(' ').nth(2))?
            .into(),
        agent: agent.map(|agent| if agent == "-" { String::new() } else { agent }),
        time: read_date(time)?,
        method: method.into(),
        target: rest.rsplit_once(" HTTP/").map_or(rest, |(target, _)| target).into(),
        status,
    })
}

/// A quoted field, and what follows it. nginx's `\xE9` becomes `%E9`, and Apache's `\"` a quote.
fn quoted(text: &str) -> Option<(String, &str)> {
    let mut rest = text.strip_prefix('"')?;
    let mut field = String::new();
    loop {
        let (plain, marked) = rest.split_at(rest.find(['"', '\\'])?);
        field.push_str(plain);
        let mut characters = marked.chars();
        if characters.next()? == '"' {
            return Some((field, characters.as_str()));
        }
        field.push(characters.next().map(|escaped| if escaped == 'x' { '%' } else { escaped })?);
        rest = characters.as_str();
    }
}

/// A row of tab-separated values, under the names of the last `#Fields` line.
pub fn cloudfront(line: &str, fields: &[String]) -> Option<Request> {
    let cells: Vec<&str> = line.split('\t').collect();
    if cells.len() < fields.len() {
        return None;
    }
    let cell =
        |name: &str| cells.get(fields.iter().position(|field| field.eq_ignore_ascii_case(name))?).copied();
    Some(Request {
        address: cell("c-ip")?.into(),
        agent: cell("cs(User-Agent)")
            .map(|agent| if agent == "-" { String::new() } else { agent.replace("%20", " ") }),
        time: read_date(&format!("{} {}", cell("date")?, cell("time")?))?,
        method: cell("cs-method")?.into(),
        // CloudFront encodes the percent signs of a path once more.
        target: cell("cs-uri-stem")?.replace("%25", "%"),
        status: cell("sc-status")?.parse().ok()?,
    })
}

pub fn caddy(line: &str) -> Option<Request> {
    let entry: Json = serde_json::from_str(line).ok()?;
    let request = entry.get("request")?;
    let address = request["client_ip"].as_str().or(request["remote_ip"].as_str());
    Some(Request {
        address: address.or_else(|| Some(request["remote_addr"].as_str()?.rsplit_once(':')?.0))?.into(),
        agent: Some(request["headers"]["User-Agent"][0].as_str().unwrap_or("").into()),
        time: entry["ts"].as_f64().map(epoch_seconds).or_else(|| read_date(entry["ts"].as_str()?))?,
        method: request["method"].as_str()?.into(),
        target: request["uri"].as_str()?.into(),
        status: entry["status"].as_u64()?.try_into().ok()?,
    })
}

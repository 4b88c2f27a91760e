//! Turns requests into page views, without robots, assets, prefetches, redirects and errors. The logs of all
//! servers pass through here.

use std::collections::HashSet;

use super::client_address::Client;
use super::request::{MALFORMED, Parsed, Request};
use super::robots::RobotAgents;
use crate::core::{Event, url};
use crate::dataset::{Link, ListedPaths};
use crate::import::events::EventReader;
use crate::import::events::dialects::ROBOTS;
use crate::import::{Limit, ReadReport};

#[rustfmt::skip]
const ASSET_EXTENSIONS: [&str; 32] = [
    "css", "js", "png", "jpg", "svg", "webp", "woff2", "ico", "json", "xml", "mjs", "map", "rss", "atom", "txt",
    "jpeg", "gif", "avif", "woff", "ttf", "otf", "eot", "wasm", "bin", "mp3", "mp4", "webm", "ogg", "pdf", "zip",
    "gz", "webmanifest",
];

/// What CloudFront sends in place of the visitor's user agent, unless it is told to pass that on.
const CLOUDFRONT_AGENT: &str = "Amazon CloudFront";
/// A file does not record user agents if its views without one outnumber the others by this factor.
const UNRECORDED_AGENTS: usize = 10;

const BEHIND_CDN: &str = "requests that have only a CDN's address count as one visitor. Log the client's address \
    too, as nginx does with $http_x_forwarded_for";
const BEHIND_CLOUDFRONT: &str = "requests that name only CloudFront, and no visitor, count as a robot's. Pass \
    CloudFront's own log, or log the client's address too, as nginx does with $http_x_forwarded_for";
const NO_AGENTS: &str = "a log has no user agents, so it shows a robot only by its request for /robots.txt. \
    Log the User-Agent header too";

/// What the logs of one build have in common.
#[derive(Default)]
pub struct Traffic {
    /// The addresses and user agents that behaved like robots, whatever the agent says.
    pub crawlers: HashSet<(String, String)>,
    robots: RobotAgents,
    /// It is made when the first request looks like an asset's.
    listed_paths: Option<ListedPaths>,
}

/// Adds the page views of one file.
pub struct Views<'a> {
    reader: &'a mut EventReader,
    /// The format of the first request.
    format: Option<&'static str>,
    /// The lines that hold no request. They count only if the file turns out to be a log.
    unparsed: ReadReport,
    views_with_agent: usize,
    views_without_agent: usize,
    /// The visitors whose user agent is empty.
    blank_agents: HashSet<String>,
}

impl<'a> Views<'a> {
    pub fn new(reader: &'a mut EventReader) -> Self {
        let (format, unparsed, views_with_agent, views_without_agent, blank_agents) = Default::default();
        Self { reader, format, unparsed, views_with_agent, views_without_agent, blank_agents }
    }

    pub fn add(&mut self, parsed: Parsed) -> Result<(), Limit> {
        match parsed {
            Err(reason) => self.unparsed.drop_rows(reason, 1),
            Ok(request) => {
                self.format.get_or_insert(request.format);
                self.reader.report.rows += 1;
                match self.add_view(&request) {
                    Ok(()) => self.reader.check_limits(1)?,
                    Err(reason) => self.reader.report.drop_rows(reason, 1),
                }
            }
        }
        Ok(())
    }

    /// Returns the name of the file's format, or `None` if it has lines and none is a request.
    pub fn finish(self) -> Option<&'static str> {
        let format = self.format.or(self.unparsed.dropped.is_empty().then_some("access log"))?;
        for (reason, rows) in self.unparsed.dropped {
            self.reader.report.rows += rows;
            self.reader.report.drop_rows(reason, rows);
        }
        // Every browser sends an agent, but Traefik, for one, writes a dash for all of them by default.
        if self.views_without_agent > UNRECORDED_AGENTS * self.views_with_agent {
            self.reader.report.notes.insert(NO_AGENTS);
        } else {
            let crawlers = self.blank_agents.into_iter().map(|visitor| (visitor, String::new()));
            self.reader.traffic.crawlers.extend(crawlers);
        }
        Some(format)
    }

    /// Adds a request as a page view, or returns the reason why it is not one.
    fn add_view(&mut self, request: &Request) -> Result<(), &'static str> {
        // Logs have no visitor id, so the IP address serves as one, in memory only. The user agent changes with
        // each browser update, so it separates visits but not visitors.
        let visitor = match &request.client {
            Client::Forwarded(address) | Client::Peer(address) => address,
            Client::BehindCdn => "a CDN",
        };
        let agent = request.agent.as_deref().unwrap_or("");
        let path = url::page_path(&request.target).ok_or(MALFORMED)?;
        if self.is_robot(&request.client, agent) {
            return Err(ROBOTS);
        } else if path == "/robots.txt" {
            self.reader.traffic.crawlers.insert((visitor.into(), agent.into()));
            return Err(ROBOTS);
        } else if request.method != "GET" {
            return Err("not GET");
        } else if self.is_asset(&path, request) {
            return Err("assets");
        } else if request.is_prefetch {
            return Err("prefetches");
        }
        match request.status {
            200 | 304 => {}
            300..400 => return Err("redirects"),
            _ => return Err("errors"),
        }

        *(if agent.is_empty() { &mut self.views_without_agent } else { &mut self.views_with_agent }) += 1;
        if request.agent.as_deref() == Some("") && !self.blank_agents.contains(visitor) {
            self.blank_agents.insert(visitor.into());
        }
        let EventReader { builder, report, .. } = self.reader;
        report.notes.extend((request.client == Client::BehindCdn).then_some(BEHIND_CDN));
        request.other_address.iter().for_each(|other| builder.link_user(visitor, other, Link::Same));
        let item = builder.page_id(&path, &request.target);
        builder
            .add_on_device(&Event { user: Some(visitor), time: request.time, ..Event::view(&item) }, agent);
        Ok(())
    }

    fn is_robot(&mut self, client: &Client, agent: &str) -> bool {
        if agent == CLOUDFRONT_AGENT {
            let is_nobody = !matches!(client, Client::Forwarded(_));
            self.reader.report.notes.extend(is_nobody.then_some(BEHIND_CLOUDFRONT));
            return is_nobody;
        }
        !agent.is_empty() && self.reader.traffic.robots.contains(agent)
    }

    /// A path with an asset's extension is one, unless it is a page that is published, such as `/three.js`.
    fn is_asset(&mut self, path: &str, request: &Request) -> bool {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        let EventReader { builder, traffic, .. } = self.reader;
        ASSET_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
            && !traffic.listed_paths.get_or_insert_with(|| builder.listed_paths()).contains(&request.target)
    }
}

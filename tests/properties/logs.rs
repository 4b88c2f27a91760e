//! Every server's log of the same views gives the same dataset, whatever other lines it has.

use hushrec::core::Event;
use hushrec::core::url;
use hushrec::import::{ReadOptions, write_date};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use time::UtcDateTime;

use crate::support::{builder, config, jumble, read_events, taught};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Format {
    Combined,
    Cloudfront,
    Caddy,
    Iis,
    NginxJson,
    Docker,
    S3,
    LoadBalancer,
    Haproxy,
}

const FORMATS: &[Format] = &[
    Format::Combined,
    Format::Cloudfront,
    Format::Caddy,
    Format::Iis,
    Format::NginxJson,
    Format::Docker,
    Format::S3,
    Format::LoadBalancer,
    Format::Haproxy,
];
const FIELDS: &str = "#Fields: date time c-ip cs-method cs-uri-stem sc-status cs(User-Agent)\n";
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "192.0.2.1 - -", " [", "21/May/2024:09:58:00 +0000", "] ", "\"", "GET /a HTTP/1.1", " 200 ", "\\", "\\x", "\t",
    "2024-05-21", "09:58", "{", "}", "\"request\":", "\"ts\":1e999", "é", "\0", "\"log\":", "0/0/1/2/3", "|",
];

/// The first lines of the exports that have a reader of their own.
const EXPORTS: &[&str] = &[
    "x,y\n/a,3\n",
    "# -----\nPage path,Active users\n",
    "idVisit,url (actionDetails 0),actionDetails_1_url,actionDetails\n",
    "event,distinct_id,properties\n",
    "ip,url,status\n::1,/a,200\n",
    "{\"hour\":1,\"path_id\":1,\"count\":3}\n{\"id\":1,\"path\":\"/a\",\"title\":\"\"}\n",
];
#[rustfmt::skip]
const EXPORT_WORDS: &[&str] = &[
    ",", ",", ",", "\n", "/a", "#", "1.234", "-1e99", "$pageview", "\"", "{", "}", "\"url\":", "\"results\":[", "]", "é",
];

#[derive(Debug)]
struct View {
    visitor: u8,
    name: String,
    seconds: u32,
}

fn views() -> impl Strategy<Value = Vec<View>> {
    let view = (0..3u8, "[a-cé茶 \"%?#\\[\\]\\\\]{1,5}", 1_716_000_001..1_716_005_000u32);
    vec(view.prop_map(|(visitor, name, seconds)| View { visitor, name, seconds }), 1..12)
}

fn line(format: Format, view: &View) -> String {
    let (address, agent) = (format!("192.0.2.{}", view.visitor), "Firefox \"140\" [en]");
    let target = format!("/{}", utf8_percent_encode(&view.name, NON_ALPHANUMERIC));
    let moment = UtcDateTime::from_unix_timestamp(view.seconds.into()).unwrap();
    let (day, clock) = (moment.day(), &write_date(view.seconds.into()).unwrap()[11..19]);
    match format {
        Format::Cloudfront => {
            format!(
                "{}\t{clock}\t{address}\tGET\t{}\t200\t{agent}\n",
                moment.date(),
                target.replace('%', "%25")
            )
        }
        Format::Caddy => {
            let request = json!({ "client_ip": address, "method": "GET", "uri": target, "headers": { "User-Agent": [agent] } });
            format!("{}\n", json!({ "ts": view.seconds, "status": 200, "request": request }))
        }
        Format::Iis => format!("{} {clock} {address} GET {target} 200 Firefox/140+(X11)\n", moment.date()),
        Format::NginxJson => {
            let request = format!("GET {target} HTTP/2.0");
            let entry =
                json!({ "msec": view.seconds, "remote_addr": address, "request": request, "status": "200" });
            format!("{entry}\n")
        }
        Format::Docker => format!("{}\n", json!({ "log": line(Format::Combined, view), "stream": "stdout" })),
        Format::S3 => format!(
            "7a site [{day}/May/2024:{clock} +0000] {address} - 3E WEBSITE.GET.OBJECT a \"GET {target} HTTP/1.1\" \
             200 - 5 5 7 6 \"-\" {agent:?} -\n"
        ),
        Format::LoadBalancer => format!(
            "h2 {}T{clock}.000000Z app/lb/5 {address}:4816 10.0.0.6:80 0.0 0.0 0.0 200 200 5 9 \
             \"GET https://example.org:443{target} HTTP/2.0\" {agent:?} - -\n",
            moment.date()
        ),
        Format::Haproxy => format!(
            "{address}:4816 [{day}/May/2024:{clock}.000] in web/a 0/0/1/2/3 200 5 - - ---- 1/1/0/0/0 0/0 \
             \"GET {target} HTTP/1.1\"\n"
        ),
        // nginx writes the bytes of a raw letter as `\xC3`.
        Format::Combined => format!(
            "{address} - - [{day}/May/2024:{clock} +0000] \"GET {} HTTP/1.1\" 200 5 \"-\" {agent:?}\n",
            target.replace("%C3", "\\xC3")
        ),
    }
}

fn header(format: Format) -> Vec<u8> {
    if matches!(format, Format::Cloudfront | Format::Iis) { FIELDS.into() } else { Vec::new() }
}

fn expected(views: &[View]) -> String {
    let mut events = builder();
    for view in views {
        let (user, item) = (view.visitor.to_string(), url::encoded(&format!("/{}", view.name)));
        events.add(&Event { user: Some(&user), time: Some(view.seconds.into()), ..Event::view(&item) });
    }
    taught(events)
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn views_survive_every_format(views in views(), format in select(FORMATS)) {
        let mut log = header(format);
        log.extend(views.iter().flat_map(|view| line(format, view).into_bytes()));
        prop_assert_eq!(read_events(&log, ReadOptions::default())?.1, expected(&views));
    }

    #[test]
    fn rubbish_between_the_lines_is_counted_and_changes_nothing(
        views in views(),
        format in select(FORMATS),
        rubbish in vec(jumble(WORDS), 12),
    ) {
        let mut log = header(format);
        for (view, rubbish) in views.iter().zip(rubbish) {
            log.extend([line(format, view).as_bytes(), &rubbish, b"\n"].concat());
        }
        let (_, read, report) = read_events(&log, ReadOptions::default())?;
        prop_assert_eq!(read, expected(&views));
        prop_assert_eq!(report.rows - report.dropped.values().sum::<usize>(), views.len());
    }

    #[test]
    fn a_damaged_export_is_read_or_refused_by_name(start in select(EXPORTS), rows in jumble(EXPORT_WORDS)) {
        match read_events(&[start.as_bytes(), &rows].concat(), ReadOptions::default()) {
            Ok((ids, _, report)) => {
                prop_assert!(ids.iter().all(|id| id.starts_with('/')), "{:?}", ids);
                prop_assert!(report.dropped.values().sum::<usize>() <= report.rows);
            }
            Err(error) => prop_assert_eq!(error.file, "file"),
        }
    }

    #[test]
    fn a_log_cut_anywhere_keeps_its_whole_lines(views in views(), format in select(FORMATS), cut in 0.0..1.0) {
        let mut log = header(format);
        log.extend(views.iter().flat_map(|view| line(format, view).into_bytes()));
        let last = line(format, &View { visitor: 9, name: "z".into(), seconds: 1_716_000_001 });
        log.extend(&last.as_bytes()[..(cut * last.len() as f64) as usize]);
        let (ids, _, _) = read_events(&log, ReadOptions::default())?;
        let mut whole: Vec<String> = views.iter().map(|view| url::encoded(&format!("/{}", view.name))).collect();
        whole.sort();
        whole.dedup();
        prop_assert_eq!(ids.into_iter().filter(|id| id != "/z").collect::<Vec<_>>(), whole);
    }
}

//! The logs of all servers and hosts go through one reader, which keeps and drops the same requests.

use serde_json::{Value, json};

use crate::pages::page;
use crate::support::Workspace;

const BROWSER: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

/// Three people open `/a/` and `/b/`, among requests that are no views: `[address, method, path, status, agent]`.
fn traffic() -> impl Iterator<Item = [&'static str; 5]> {
    ["192.0.2.1", "192.0.2.2", "2001:db8::3"].into_iter().flat_map(|address| {
        [
            [address, "GET", "/a/", "200", BROWSER],
            [address, "GET", "/b/", "304", BROWSER],
            [address, "GET", "/app.css", "200", BROWSER],
            [address, "GET", "/c/", "404", BROWSER],
            [address, "HEAD", "/c/", "200", BROWSER],
            [address, "GET", "/c/", "200", "Mozilla/5.0 (compatible; Examplebot/2.1)"],
        ]
    })
}

/// The traffic, with each request written as `template` says.
fn log(template: &str) -> String {
    let line = |(second, [address, method, path, status, agent]): (u32, [&str; 5])| {
        let values = [
            ("$ip", address),
            ("$method", method),
            ("$path", path),
            ("$status", status),
            ("$agent", agent),
            ("$plus", &agent.replace(' ', "+")),
            ("$percent", &agent.replace(' ', "%20")),
            ("$clf", &format!("21/May/2024:09:00:{second}")),
            ("$iso", &format!("2024-05-21T09:00:{second}Z")),
            ("$clock", &format!("09:00:{second}")),
            ("$epoch", &format!("17162820{second}")),
        ];
        values.iter().fold(template.to_owned(), |line, (name, value)| line.replace(name, value)) + "\n"
    };
    (10..).zip(traffic()).map(line).collect()
}

const COMBINED: &str = r#"$ip - - [$clf +0000] "$method $path HTTP/1.1" $status 5 "-" "$agent""#;
const LOGPUSH: &str = r#"{"ClientIP":"$ip","ClientRequestMethod":"$method","ClientRequestURI":"$path?a=1",
    "ClientRequestUserAgent":"$agent","EdgeResponseStatus":$status,"EdgeStartTimestamp":$epoch000000000}"#;
const VERCEL: &str = r#"{"path":"/[page]","statusCode":200,"timestamp":1,"proxy":{"timestamp":$epoch000,
    "method":"$method","path":"$path","userAgent":["$agent"],"statusCode":$status,"clientIp":"$ip"}}"#;

fn json_log(template: &str) -> String {
    log(&template.replace('\n', ""))
}

#[track_caller]
fn summary(log: &str, flags: &str) -> Value {
    let workspace = Workspace::new();
    workspace.write("log", log).json(&format!("build --events log --publish-paths --json {flags}")).remove(0)
}

#[test]
fn every_log_of_the_same_traffic_gives_the_same_model() {
    let workspace = Workspace::new();
    let expected = workspace.write("log", log(COMBINED)).model("--events log --publish-paths");
    let wrapped = |log: String| -> String {
        log.lines()
            .map(|line| format!("{}\n", json!({ "log": format!("{line}\n"), "stream": "stdout" })))
            .collect()
    };
    let traefik = r#"{"ClientAddr":"10.0.0.2:4816","ClientHost":"$ip","DownstreamStatus":$status,"OriginStatus":0,
        "RequestMethod":"$method","RequestPath":"$path","StartUTC":"$iso","request_User-Agent":"$agent"}"#;
    let nginx = r#"{"time_local":"$clf +0000","remote_addr":"10.0.0.2","http_x_forwarded_for":"$ip","uri":"/index.html",
        "request":"$method $path HTTP/2.0","status":"$status","request_time":"0.1","http_user_agent":"$agent"}"#;
    let netlify = r#"{"log_type":"traffic","client_ip":"$ip","method":"$method","url":"https://example.org$path",
        "status_code":$status,"timestamp":"$iso","user_agent":"$agent"}"#;
    let cloudfront = r#"{"date":"2024-05-21","time":"$clock","c-ip":"$ip","cs-method":"$method","cs-uri-stem":"$path",
        "cs-uri-query":"-","sc-status":"$status","cs(User-Agent)":"$percent","x-forwarded-for":"-"}"#;
    let iis = "#Software: Microsoft Internet Information Services 10.0\n\
        #Fields: date time s-ip cs-method cs-uri-stem c-ip cs(User-Agent) sc-status X-Forwarded-For\n";
    let s3 = r#"7a site [$clf +0000] $ip - 3E REST.GET.OBJECT a "$method /site$path HTTP/1.1" $status - 5 5 7 - "-" "$agent" -"#;
    let balancer = r#"h2 $iso app/lb/5 $ip:4816 - -1 -1 -1 $status - 5 9 "$method https://example.org:443$path HTTP/2.0" "$agent" -"#;
    let haproxy = "May 21 09:00:00 lb haproxy[7]: 10.0.0.2:4816 [$clf.000] in~ web/a 0/0/1/2/3 $status 5 - - ---- \
        1/1/0/0/0 0/0 {example.org|$agent|$ip} {text/html} \"$method $path HTTP/1.1\"";
    for (format, text) in [
        ("access log", wrapped(log(COMBINED))),
        ("access log", log(&format!("$iso stdout F {COMBINED}"))),
        ("access log", log(&COMBINED.replace(" 5 ", " 5 example.org "))),
        ("access log", log(&COMBINED.replace(r#""-""#, r#""" "" 4816 "in" "web" """#))),
        ("JSON log", json_log(nginx)),
        ("JSON log", json_log(&nginx.replace("http_x_forwarded_for", "x_forward_for"))),
        ("JSON log", json_log(&nginx.replace(r#""status""#, r#""response""#))),
        (
            "table of requests",
            "time,request_ip,request_verb,uri,code,user_agent\n".to_owned()
                + &log("$iso,$ip,$method,$path,$status OK,$agent"),
        ),
        ("JSON log", json_log(&format!("web-1  | {nginx}"))),
        ("JSON log", json_log(netlify)),
        ("Traefik", wrapped(json_log(traefik))),
        ("CloudFront", json_log(cloudfront)),
        ("Cloudflare", json_log(LOGPUSH)),
        ("Vercel", json_log(VERCEL)),
        ("Vercel", json_log(&format!("[{VERCEL}]"))),
        (
            "W3C log",
            iis.to_owned()
                + &log("2024-05-21 $clock 10.0.0.1 $method $path 10.0.0.2 $plus $status $ip,+10.0.0.3"),
        ),
        ("S3", log(s3)),
        ("AWS load balancer", log(balancer)),
        ("HAProxy", log(haproxy)),
        (
            "table of requests",
            "time,ip,method,url,status,user agent\n".to_owned()
                + &log("$iso,$ip,$method,$path,$status,$agent"),
        ),
    ] {
        let summary = summary(&text, "");
        let dropped = json!({ "assets": 3, "errors": 3, "not GET": 3, "robots": 3 });
        assert_eq!([&summary["formats"], &summary["dropped"]], [&json!({ format: 1 }), &dropped], "{text}");
        assert!(workspace.write("log", &text).model("--events log --publish-paths") == expected, "{text}");
    }
}

#[test]
fn a_servers_own_messages_are_counted_and_skipped() {
    let messages = "{\"log\":\"[notice] 1#1: start worker process\\n\"}\n".repeat(40);
    let summary = summary(&(messages + &json_log(VERCEL)), "");
    assert_eq!([&summary["events"], &summary["dropped"]["not requests"]], [6, 40]);
}

#[test]
fn flags_that_name_the_format_or_the_fields_drop_the_same_requests() {
    let columns = "--column item=ClientRequestURI --column user=ClientIP --column time=EdgeStartTimestamp";
    for flags in ["--format cloudfront", "--format caddy", columns] {
        let summary = summary(&json_log(LOGPUSH), flags);
        assert_eq!([&summary["events"], &summary["visitors"], &summary["items"]], [6, 3, 2], "{flags}");
    }
    let by_cookie = json_log(&LOGPUSH.replace(r#""ClientIP":"$ip""#, r#""Cookies":{"id":"u$ip"}"#));
    Workspace::new().write("log", &by_cookie).fails("build --events log", 1, "does not say who made them");
    assert_eq!(summary(&by_cookie, "--column user=Cookies.id")["visitors"], 3);
}

#[test]
fn the_columns_of_a_table_do_not_disturb_a_log_beside_it() {
    let workspace = Workspace::new();
    workspace.write("log", json_log(LOGPUSH)).write("table", "Who,Page,Seconds\nu,/a/,9\n");
    for flags in ["", "--column value=Seconds"] {
        let command = "build --events log table --publish-paths --json --column user=Who --column item=Page";
        assert_eq!(workspace.json(&format!("{command} {flags}"))[0]["events"], 7);
    }
}

#[test]
fn an_event_that_describes_its_request_is_still_an_event() {
    let event = r#"{"user":"$ip","item":"mug","ip":"$ip","url":"/cart","method":"POST","status":201}"#;
    assert_eq!(summary(&log(event), "")["formats"], json!({ "table": 1 }));
    // Its user joins the three addresses.
    let by_url = log(r#"{"user_id":"me","ip":"$ip","url":"$path","method":"GET","status":200}"#);
    assert_eq!(summary(&by_url, "--column item=url")["visitors"], 1);
}

#[test]
fn a_prefetch_is_no_view() {
    for template in [
        format!("{COMBINED} \"prefetch;prerender\""),
        LOGPUSH.replacen('{', r#"{"RequestHeaders":{"sec-purpose":"prefetch"},"#, 1),
        LOGPUSH.replacen('{', r#"{"http_next_router_prefetch":"1","#, 1),
    ] {
        let summary = summary(&(log(COMBINED) + &json_log(&template)), "");
        assert_eq!([&summary["events"], &summary["dropped"]["prefetches"]], [6, 9], "{template}");
    }
}

#[test]
fn a_missing_agent_marks_a_robot_only_in_a_log_that_has_agents() {
    let blank = log(&COMBINED.replace("$agent", "-"));
    let healthcheck = log(&COMBINED.replace("$agent", "curl/8.5.0"));
    assert_eq!(summary(&(healthcheck + &blank), "")["events"], 9);
    assert_eq!(summary(&(log(COMBINED) + &blank), "")["events"], 6);
}

#[test]
fn a_published_page_is_found_whatever_its_ending_and_case() {
    let site = Workspace::new();
    for path in ["Notes/Three.js.html", "Twin/index.html", "TWIN/index.html"] {
        site.write(&format!("public/{path}"), page(path, "", "<p>Some words."));
    }
    // On a file system that ignores case, the twins are one page.
    let has_twins = site.files("public").len() == 3;
    let views = |path: &str| log(COMBINED).replace("/a/", path).replace("/b/", "/Blog/TWIN/");
    for (path, unlisted) in [("/blog/notes/three.js", 0), ("/blog/twin/", if has_twins { 3 } else { 0 })] {
        let summary =
            &site.write("log", views(path)).json("build public --base /Blog/ --events log --json")[0];
        assert_eq!([&summary["events"], &summary["unlistedEvents"]], [6, unlisted], "{path}");
    }
}

#[test]
fn what_a_framework_fetches_is_no_view() {
    for path in ["/_next/image?url=a", "/_image", "/find/en_1.pf_index", "/a.css;v=1", "/a.mov", "/c/?_rsc=1"]
    {
        assert_eq!(summary(&log(COMBINED).replace("/b/", path), "")["events"], 3, "{path}");
    }
}

#[test]
fn a_note_says_what_a_log_lacks() {
    for (log, note) in [
        (json_log(&LOGPUSH.replace("EdgeResponseStatus", "Outcome")), "known to hold the status"),
        (log(&COMBINED.replace("$ip", "172.17.0.1")), "Log the forwarded-for field"),
    ] {
        assert!(summary(&log, "")["warnings"].to_string().contains(note), "{note}");
    }
}

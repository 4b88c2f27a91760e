//! One person is one visitor, and nothing private gets from a log into a model or a message.

use serde_json::{Value, json};

use crate::support::{Workspace, ids};

const AGENT: &str = "Mozilla/5.0 (X11; Linux) Firefox/140.0";

/// A line of an access log, with `first` in place of the address and `last` after the agent.
fn request(first: &str, minute: usize, path: &str, agent: &str, last: &str) -> String {
    let time = format!("[21/May/2024:09:{minute:02}:00 +0000]");
    format!("{first} - - {time} \"GET {path} HTTP/1.1\" 200 5 \"-\" \"{agent}\"{last}\n")
}

/// The text for each of three numbers.
fn thrice(text: impl Fn(usize) -> String) -> String {
    (1..=3).map(text).collect()
}

/// The text three times, with `#` as 1, 2 and 3.
fn numbered(text: &str) -> String {
    thrice(|n| text.replace('#', &n.to_string()))
}

/// The number of visitors, and one field of each published item.
#[track_caller]
fn built(log: &str, flags: &str, field: &str) -> (u64, Vec<Value>) {
    let workspace = Workspace::new();
    let summary = &workspace.write("log", log).json(&format!("build --events log --json {flags}"))[0];
    let items = workspace.json("inspect hushrec --items");
    (summary["visitors"].as_u64().unwrap(), items.iter().map(|item| item[field].clone()).collect())
}

#[track_caller]
fn assert_visitors(log: &str, expected: u64) {
    let (visitors, items) = built(log, "--publish-paths", "id");
    assert_eq!((visitors, items.is_empty()), (expected, expected < 3), "{log}");
}

#[test]
fn one_client_is_one_visitor_however_an_access_log_names_it() {
    for (first, last, visitors) in [
        ("192.0.2.#", "", 3),
        ("192.0.2.1:5000#", "", 1),
        ("192.0.2.#:50000", "", 3),
        ("2001:db8:1:2::#", "", 1),
        ("[2001:DB8:1:2:#::1]:5000#", "", 1),
        ("2001:db8:1:#::1", "", 3),
        ("::ffff:192.0.2.#", "", 3),
        ("example.org:443 192.0.2.#", "", 3),
        ("203.0.113.9:443 192.0.2.#", "", 3),
        ("192.0.2.1, 203.0.113.#", "", 1),
        ("192.0.2.#, 203.0.113.1", "", 3),
        ("10.0.0.#, 192.0.2.1, 203.0.113.#", "", 1),
        ("192.0.2.1 203.0.113.#", "", 1),
        ("203.0.113.# 192.0.2.1", "", 1),
        ("192.0.2.# 10.0.0.1", "", 3),
        ("203.0.113.# (192.0.2.1)", "", 1),
        ("203.0.113.#", " \"192.0.2.1\"", 1),
        ("203.0.113.#", " \"192.0.2.1:5000#, 198.51.100.#\" 0.004", 1),
        ("203.0.113.#", " rt=0.1 xff=\"2001:db8::#\"", 1),
        ("10.0.0.1", " \"192.0.2.#\"", 3),
        ("10.0.0.1", " \"10.1.0.#\"", 3),
        ("192.0.2.#", " \"-\" \"10.0.0.5:2368\"", 3),
        // Upstream servers, the server's own address, and syslog's host.
        ("192.0.2.1", " \"-\" 203.0.113.#:4000", 1),
        ("10.0.0.1", " \"-\" ua=\"203.0.113.#:4000\"", 1),
        ("192.0.2.1", " \"203.0.113.#:4000\"", 1),
        ("192.0.2.#", " 203.0.113.1:4000", 3),
        ("192.0.2.#", " 203.0.113.1", 3),
        ("203.0.113.1", " 192.0.2.#", 3),
        ("203.0.113.#", " 2001:db8::#", 1),
        ("203.0.113.#", " xff=192.0.2.1", 1),
        ("May 21 09:00:00 203.0.113.1 nginx: 192.0.2.#", "", 3),
        // CloudFront's edges.
        ("130.176.#.1", "", 1),
        // Cloudflare's edges, with and without the client.
        ("172.70.#.1", "", 1),
        ("172.70.1.1", " \"192.0.2.#\"", 3),
    ] {
        assert_visitors(&numbered(&request(first, 1, "/a/", AGENT, last)), visitors);
    }
    let spellings = ["192.0.2.1", "::ffff:192.0.2.1", "::ffff:c000:201"];
    assert_visitors(&thrice(|n| request(spellings[n - 1], n, "/a/", AGENT, "")), 1);
    assert_visitors(&numbered(&request("192.0.2.1", 1, "/a/", "Firefox/14#.0", "")), 1);
    let through_cloudfront = |last| numbered(&request("192.0.2.#", 1, "/a/", "Amazon CloudFront", last));
    assert_visitors(&through_cloudfront(" \"198.51.100.#\""), 3);
    Workspace::new().write("log", through_cloudfront("")).fails(
        "build --events log",
        1,
        "name only CloudFront",
    );
}

#[test]
fn cloudfront_and_caddy_name_the_client_behind_a_proxy() {
    for (peer, forwarded, visitors) in
        [("203.0.113.#", "192.0.2.1, 10.0.0.#", 1), ("10.0.0.1", "192.0.2.#", 3), ("2001:db8::#", "-", 1)]
    {
        let fields = "#Fields: date time c-ip cs-method cs-uri-stem sc-status x-forwarded-for\n";
        let row = format!("2024-05-21\t09:00:00\t{peer}\tGET\t/a/\t200\t{}\n", forwarded.replace(' ', "%20"));
        assert_visitors(&(fields.to_owned() + &numbered(&row)), visitors);
        for header in ["X-Forwarded-For", "Cf-Connecting-Ip"] {
            let headers = json!({ "User-Agent": [AGENT], header: [forwarded] });
            let request = json!({ "remote_ip": peer, "client_ip": peer, "method": "GET", "uri": "/a/", "headers": headers });
            let entry = json!({ "ts": 1_716_282_000, "status": 200, "request": request });
            assert_visitors(&numbered(&format!("{entry}\n")), visitors);
        }
    }
}

#[test]
fn two_browsers_behind_one_address_make_two_visits() {
    let workspace = Workspace::new();
    let steps = [("/a/", "Firefox"), ("/x/", "Safari"), ("/b/", "Firefox"), ("/y/", "Safari")];
    let log: String = (1..)
        .zip(steps)
        .map(|(minute, (path, agent))| request("192.0.2.#", minute, path, agent, ""))
        .collect();
    let flags = "--events log --publish-paths --algorithm sequential-rules --json";
    let summary = &workspace.write("log", numbered(&log)).json(&format!("build {flags}"))[0];
    assert_eq!([&summary["visitors"], &summary["visits"]], [3, 6]);
    assert_eq!(ids(&workspace.json("recommend hushrec --history /a/ --count 1")[0]), ["/b/"]);
}

#[test]
fn any_column_that_names_the_buyer_counts() {
    for (column, cell) in [
        ("Buyer E-mail", "a#@example.org"),
        ("Email (Billing)", "a#@example.org"),
        ("Käufer", "a#@example.org"),
        ("Billing Phone", "+1 202 555 010#"),
        ("Account No.", "#"),
        ("member_id", "m#"),
        ("Customer Name", "Name #"),
        ("IP Address", "192.0.2.#"),
    ] {
        for header in ["Order ID,SKU", "session,item"] {
            let log = |cell: &str| format!("{header},{column}\n{}", numbered(&format!("#,gift,{cell}\n")));
            assert_visitors(&log(cell), 3);
            assert_visitors(&log(&cell.replace('#', "1")), 1);
        }
    }
}

#[test]
fn the_names_of_one_person_are_joined() {
    for (log, visitors) in [
        ("user,item\na@example.org,x\n A@Example.ORG ,x\na+shop @example.org,x\n", 1),
        ("user,item\nreader,x\nReader,x\nREADER,x\n", 1),
        ("order,sku,phone\n1,x,+44 20 7946 0001\n2,x,020 7946 0001\n3,x,(020) 7946-0001\n", 1),
        // A guest who later made an account, and changed its address.
        ("order,sku,customer_id,email\n1,x,,a@example.org\n2,x,7,a@example.org\n3,x,7,b@example.org\n", 1),
        ("order,sku,customer_id,email\n1,x,0,a@example.org\n2,x,0,b@example.org\n3,x,0,c@example.org\n", 3),
        ("order,sku,customer\n1,x,Guest\n2,x,guest\n3,x,GUEST\n", 1),
        ("order,sku,email,billing name\n1,x,a@example.org,Name\n2,x,,name\n3,x,,Name\n", 1),
        (
            "order,sku,email,billing name\n1,x,a@example.org,Name\n2,x,b@example.org,Name\n3,x,c@example.org,Name\n",
            3,
        ),
        ("order,sku,seller email\n1,x,s@example.org\n2,x,s@example.org\n3,x,s@example.org\n", 3),
        ("order,sku,customer_id,email\n1,x,C7,a@example.org\n2,x,,a@example.org\n3,x,c7,\n", 1),
        ("session,item,device,shipping\n1,x,mobile,Free\n2,x,mobile,Free\n3,x,mobile,Free\n", 3),
        (r#"[{"visitor_id":"V1","item":"x"},{"visitor_id":"V1","user_id":7,"item":"x"}]"#, 1),
        ("user,item,account_id\n1,x,firm\n2,x,firm\n3,x,firm\n", 3),
        ("session,item,ip\ns,x,192.0.2.1\ns,x,192.0.2.2\ns,x,192.0.2.3\n", 1),
        ("user_pseudo_id,user_id,page_location\n1.1,u,/x\n2.2,u,/x\n3.3,u,/x\n", 1),
    ] {
        assert_visitors(log, visitors);
    }
    let log = "order,sku,email\n1,x,a@example.org\n2,x,a@example.org\n3,x,a@example.org\n";
    assert_eq!(built(log, "--column user=", "id").0, 3);
}

#[test]
fn an_order_belongs_to_whom_its_first_line_names_even_if_that_line_does_not_count() {
    let workspace = Workspace::new();
    workspace.write("shop.csv", "id\nmug\n");
    for first in ["shipping,1", "mug,-1"] {
        let orders = numbered(&format!("#,{first},a@example.org\n#,mug,1,\n"));
        workspace.write("log", format!("order,sku,quantity,email\n{orders}"));
        assert_eq!(workspace.json("build --events log --items shop.csv --json")[0]["visitors"], 1);
    }
}

#[test]
fn a_title_needs_three_people() {
    let own = numbered("o#,tea,Tea,a@example.org\no#,mug,Mug for Mother,\n");
    let others = numbered("p#,mug,Mug #,b#@example.org\np#,tea,Tea,\n");
    let log = format!("order,sku,title,email\n{own}{others}");
    assert_eq!(built(&log, "", "title"), (4, vec![json!("mug"), json!("Tea")]));
}

#[test]
fn a_logs_own_paths_are_published_only_when_declared() {
    let workspace = Workspace::new();
    for (log, flags) in [
        (numbered(&request("192.0.2.#", 1, "/share/k/", AGENT, "")), ""),
        (numbered(&request("192.0.2.#", 1, "/share/k/", AGENT, "")), "--epsilon 1"),
        ("page,visitors,pageviews\n/share/k/,5,5\n".into(), ""),
        (format!("user,item\n{}", numbered("#,https://example.org/share/k\n#,mug\n#,tea\n")), ""),
        (format!("user,item\n{}", numbered("#,share/k\n")), ""),
        (format!("user,link\n{}", numbered("#,k\n")), "--column item=link"),
        ("/a,/b\n".repeat(3), "--format baskets"),
    ] {
        workspace.write("log", log).fails(&format!("build --events log {flags}"), 2, "--publish-paths");
        assert!(!workspace.path("hushrec").exists());
        workspace.ok(&format!("build --events log {flags} --publish-paths --out declared"));
    }
    workspace.write("log", crate::support::ring(60).replace("page", "/page")).ok("eval --events log");
    assert_eq!(built(&"rolls/buns,milk,85123A\n".repeat(3), "--format baskets", "id").1.len(), 3);
}

#[test]
fn declaring_the_paths_publishes_no_other_part_of_a_url_and_no_person() {
    let rows = "#,https://staging.example.org/a/?token=secret#\n#,/?p=7&key=secret\n#,/to/a%40example.org\n\
        #,a@example.org\n";
    let log = format!("user,item\n{}", numbered(rows));
    assert_eq!(built(&log, "--publish-paths", "id").1, ["/?p=7", "/a/"]);
    let workspace = Workspace::new();
    workspace.write(
        "log",
        format!("user,item\n{}", numbered("#,https://example.org/a\n#,https://example.net/a\n")),
    );
    workspace.fails("build --events log --publish-paths", 2, "several hosts");
    let needless = workspace.run("build --items items.csv --publish-paths");
    assert!(needless.code == 0 && needless.stderr.contains("--publish-paths has no effect"));
    workspace.write("log", format!("user,item\n{}", numbered("#,a@example.org\n")));
    workspace.fails("build --events log", 1, "every id in the events is an e-mail");
}

#[test]
fn fewer_than_three_people_do_not_decide_how_a_page_is_spelled() {
    let spelled = |rows: &str| built(&format!("user,item\n{rows}"), "--publish-paths", "id").1;
    assert_eq!(spelled(&("0,/a\n".repeat(9) + &numbered("#,/a.html\n"))), ["/a.html"]);
    assert_eq!(spelled("1,/a.htm\n2,/a.htm\n3,/a\n"), spelled("1,/a\n2,/a.html\n3,/a/\n"));
}

#[test]
fn no_message_quotes_personal_data() {
    let workspace = Workspace::new();
    for (id, private) in [
        ("someone@example.org", "someone"),
        ("/unsubscribe/someone%40example.org", "someone"),
        ("/reset?key=someone", "someone"),
        ("192.0.2.77:443", "192.0.2"),
        ("+1 202 555 0100", "202 555"),
        ("Given Family", "Family"),
        ("/share/9f86d081884c7d65", "9f86"),
    ] {
        let rows = numbered(&format!("#,{id},{id}\n"));
        for (matching, code) in [("", 1), ("1,mug,view\n", 0)] {
            workspace.write("log", format!("user,item,note\n{rows}{matching}"));
            for flags in ["", "--json"] {
                let outcome = workspace.run(&format!("build --events log --items items.csv {flags}"));
                let output = outcome.stdout + &outcome.stderr;
                assert!(outcome.code == code && !output.contains(private), "{output}");
            }
        }
    }
    workspace.write("log", "user,item,type\n1,mug,someone@example.org\n1,/people/someone/,view\n");
    for flags in ["", "--json", "--weight someone=1"] {
        let outcome = workspace.run(&format!("build --events log --items items.csv {flags}"));
        let output = outcome.stdout + &outcome.stderr;
        assert!(!output.contains("someone@") && !output.contains("/someone"), "{output}");
    }
    workspace.write("log", "user,item\n1,/people/someone/\n");
    workspace.fails("build --events log --items items.csv", 1, "ids like `/people/…`");
}

#[test]
fn a_buyer_is_known_under_the_headers_that_shops_use() {
    for (header, cell, visitors) in [
        ("Buyer Username", "buyer1", 1),
        ("Last Name (Billing)", "Family", 1),
        ("ship-address-1", "1 Example Street", 1),
        ("Store Customer ID", "77", 1),
        ("Kundennummer", "K77", 1),
        ("visitIp", "192.0.2.1", 1),
        ("c-ip", "172.70.#.1", 1),
        ("Supporter Email", "a@example.org", 1),
        ("Buyer Username", "buyer#", 3),
        ("Location Email", "shop@example.org", 3),
        ("Server IP", "192.0.2.1", 3),
        ("First Name", "Given", 3),
    ] {
        assert_visitors(&format!("Order ID,SKU,{header}\n{}", numbered(&format!("o#,a,{cell}\n"))), visitors);
    }
    assert_visitors("user,item\n17850,a\n17850.0,a\n\"17,850\",a\n", 1);
    assert_visitors(&numbered(&request("35.191.0.#", 1, "/a/", AGENT, "")), 1);
    let unnamed = Workspace::new().write("log", "order,sku,Who\no1,a,x\n").run("build --events log");
    assert!(unnamed.stderr.contains("no column is known to name the visitor"), "{}", unnamed.stderr);
}

//! Bad input exits with 1 and names the file, line and cause. Bad usage exits with 2.

use crate::support::Workspace;

#[test]
fn bad_events_name_their_line_and_cause() {
    let workspace = Workspace::new();
    let cases: [(&[u8], &str); 20] = [
        (b"", "e holds no events"),
        (b"user,item\n", "e holds no events"),
        (b"who,what\nu,a\n", "e, line 1: no known format or header found"),
        (b"user,item,Item\nu,a,b\n", "e, line 1: two columns are named `item`"),
        (
            b"Title\r\n\r\nuser,item\r\nu,a\r\n\r\nu,a,b\r\n",
            "e, line 6: the row has 3 fields where the header has 2",
        ),
        (b"user,item\nu,a\nu,\n", "e, line 3: `item` is missing"),
        (b"user,item\n,a\n", "e, line 2: `user` or `session` is missing"),
        (b"user,item,note\nu,a,\"open\nu,b,x\n", "e, line 2: a quote opens here"),
        (b"user,item\nu,a\nu,caf\xe9\n", "e, line 3: the text is not UTF-8"),
        (b"user,item,time\nu,a,noon\n", "e, line 2: `time` is `noon`, which is not a time"),
        (b"user,item,time\nu,a,01/02/2024\n", "e, line 2: day and month cannot be told apart"),
        (b"user,item,rating\nu,a,NaN\n", "e, line 2: `rating` is `NaN`, which is not a number"),
        (b"user,item,value\nu,a,someone@example.org\n", "e, line 2: `value` is other text"),
        (b"{\"user\":\"u\",\"item\":\"a\"}\n{\"user\":\n", "e, line 2: not valid JSON"),
        (b"[{\"user\":\"u\",\n\"item\":\"a\"},\n{\n\"user\" 1}]", "e, line 4: not valid JSON"),
        (b"[{\"user\":\"u\",\"item\":\"a\"}\n", "e, line 2: not valid JSON: expected `,` or `]`"),
        (b"[{\"user\":\"u\",\"item\":\"a\"},\n]", "e, line 2: not valid JSON: trailing comma"),
        (b"[]\n7", "e, line 2: not valid JSON: there is text after the array"),
        (b"[{\"user\":\"u\",\"item\":\"caf\xe9\"}]", "e, line 1: the text is not UTF-8"),
        (b"\x1f\x8b\x08\x00\x00\x00", "e: cannot be read"),
    ];
    for (content, message) in cases {
        workspace.write("e", content).fails("build --events e", 1, message);
    }
    workspace.fails("build --events absent.csv", 1, "absent.csv: cannot be read");
    assert!(!workspace.path("hushrec").exists());
}

#[test]
fn one_mistyped_rating_does_not_stretch_the_scale() {
    let workspace = Workspace::new();
    workspace.write("e", format!("user,item,rating\nu,a,55\n{}", "v,a,4\n".repeat(200)));
    workspace.fails("build --events e", 1, "e, line 2: the rating 55 lies outside the scale 1 to 5");
    workspace.ok("build --events e --rating-scale 0,100");
}

#[test]
fn bad_catalogues_name_their_cause() {
    let workspace = Workspace::new();
    workspace.write("i", "id,title\na,One\na,Two\n").fails(
        "build --items i",
        1,
        "i, line 3: the id `a` is listed earlier",
    );
    workspace.write("i", "id,title,price\na,One,2\nTotal,,2\n");
    workspace.fails("build --items i", 1, "i, line 3: this looks like a row of totals");
    workspace.write("i", "1::One::Drama\n::Two::War\n").fails(
        "build --items i",
        1,
        "i, line 2: `id` is missing",
    );
    workspace.write("i", "id\n/kettle/\n");
    workspace.fails(
        "build --items i --events events.csv",
        1,
        "ids like `kettle`, the catalogue like `/kettle/`",
    );
}

#[test]
fn bad_usage_exits_with_two() {
    let workspace = Workspace::new();
    for (line, message) in [
        ("", "Usage"),
        ("build", "--events"),
        ("build --events events.csv --algorithm magic", "choose one of"),
        ("build --events events.csv --algorithm svd --set factor=3", "it has factors"),
        ("build --events events.csv --set factors", "write a name, `=` and a value"),
        ("build --events events.csv --min-visitors 0", "--min-visitors"),
        ("build --events events.csv --weight share=inf", "a weight from"),
        ("recommend hushrec", "--history"),
    ] {
        workspace.fails(line, 2, message);
    }
}

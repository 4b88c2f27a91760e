use crate::pages::blog;

#[test]
fn the_file_sets_what_the_flags_do_and_flags_win() {
    let site = blog();
    let expected =
        site.model("public --algorithm content --set decay=0.5 --exclude posts/wind --weight share=2");
    let toml = "\u{feff}site = 'public'\r\nalgorithm = 'content'\r\nexclude = ['posts/wind']\r\npublish_histories = false\r\n\
        [set]\r\ndecay = 0.5\r\n[weight]\r\nshare = 2\r\n";
    assert!(site.write("hushrec.toml", toml).model("") == expected);
    assert!(site.model("--set decay=0.25") != expected);
    assert!(site.ok("build --algorithm popular --exclude none").contains("popular, 6 items"));

    site.write("conf/other.toml", "site = '../public'\nout = 'built'").ok("build --config conf/other.toml");
    assert!(site.path("conf/built/manifest.json").exists());
}

#[test]
fn mistakes_in_the_file_name_it_and_their_cause() {
    let site = blog();
    for (toml, message) in [
        ("min-vistors = 5", "hushrec.toml: unknown key `min-vistors`; did you mean `min-visitors`?"),
        ("min-visitors = 'many'", "hushrec.toml: invalid value 'many'"),
        ("publish-histories = 'no'", "hushrec.toml: unexpected value 'no'"),
        ("\nout = ", "line 2"),
    ] {
        site.write("hushrec.toml", toml).fails("build public", 1, message);
    }
    site.write("hushrec.toml", b"[weight]\n'th\xe9' = 2").fails("build public", 1, "the text is not UTF-8");
    site.fails("build public --config absent.toml", 1, "absent.toml: cannot be read");
}

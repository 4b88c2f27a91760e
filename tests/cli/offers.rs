//! Prices, stock and variants, and the links that tell products apart.

use serde_json::{Value, json};

use crate::support::{Workspace, ids};

/// Builds a catalogue, and returns the summary.
fn built(shop: &Workspace, catalogue: impl AsRef<[u8]>, flags: &str) -> Value {
    shop.write("catalogue", catalogue)
        .json(&format!("build {flags} --items catalogue --out public/hushrec --json"))
        .remove(0)
}

fn costing(shop: &Workspace, price: f64) -> Vec<String> {
    ids(&shop.ask(&json!({ "filter": { "price": price } }))).into_iter().map(String::from).collect()
}

fn page(title: &str, head: &str) -> String {
    format!(
        "<title>{title}</title>{head}<main><h1>{title}</h1><p>All that is known about {title}, in a few plain words."
    )
}

#[test]
fn a_sold_out_product_has_a_list_but_is_in_none() {
    let shop = Workspace::new();
    let export = "Handle,Title,Tags,Option1 Value,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Image Src\n\
        gone,Gone mug,mug,S,shopify,0,deny,5,\ngone,,,L,shopify,-2,deny,6,\ngone,,,,,,,,back.jpg\n\
        part,Part mug,mug,S,shopify,0,deny,7,\npart,,,M,shopify,3,deny,9,\npart,,,L,shopify,3,deny,8,\n\
        later,Later tray,tray,S,shopify,0,continue,10,\nuncounted,Uncounted pot,pot,S,,0,deny,11,\n";
    assert_eq!(built(&shop, export, "")["soldOut"], json!(["gone"]));
    assert_eq!(ids(&shop.ask(&json!({ "item": "gone", "count": 1 }))), ["part"]);
    assert_eq!(ids(&shop.ask(&json!({ "history": ["gone"], "count": 1 }))), ["part"]);
    for query in [
        json!({}),
        json!({ "item": "part" }),
        json!({ "allow": ["gone"] }),
        json!({ "history": ["gone"], "seen": "include" }),
    ] {
        assert!(!ids(&shop.ask(&query)).contains(&"gone"), "{query}");
    }
    assert_eq!(costing(&shop, 8.0), ["part"]);
}

#[test]
fn a_plain_table_may_give_its_stock_in_many_ways() {
    let shop = Workspace::new();
    for (columns, there, gone) in [
        ("In stock", "yes", "no"),
        ("sold_out", "", "TRUE"),
        ("availability", "preorder", "https://schema.org/OutOfStock"),
        ("status", "active", "Sold out"),
        ("availability", "Currently available", "Temporarily out of stock"),
        ("Verfügbarkeit", "auf Lager", "nicht auf Lager"),
        ("Variant Inventory Tracker,Variant Inventory Qty", ",0", "shopify,0"),
        ("Stock", "", "0"),
        ("qty,backorders", "0,notify", "0,no"),
        ("stock_quantity,manage_stock", "0,false", "-1,true"),
        ("stock,stock_status", "0,onbackorder", "4,outofstock"),
    ] {
        let summary = built(&shop, format!("id,title,{columns}\na,Mug,{there}\nb,Jug,{gone}\n"), "");
        assert_eq!(summary["soldOut"], json!(["b"]), "{columns}");
        assert_eq!(ids(&shop.ask(&json!({}))), ["a"], "{columns}");
    }
    assert_eq!(
        built(&shop, "id,title,stock\na,Mug,0\nb,Jug,0\n", "")["warnings"][0]["code"],
        "mostly-sold-out"
    );
}

#[test]
fn a_whole_woocommerce_export_is_read_in_any_language() {
    let shop = Workspace::new();
    let row = |start: &str, dates: &str, stock: &str, prices: &str, parent: &str| {
        format!(
            "{start},0,visible,,Fired clay,{dates},taxable,,{stock},0,,,,,1,Key 99,{prices},Cups &amp; mugs,,,a.jpg,,,{parent},,,,,,0\n"
        )
    };
    let rows = [
        row("1,simple,,,Past,1", "2020-01-01 0:00:00,2020-01-31 23:59:59", "1,,,0", "5,\"12,50\"", ""),
        row("2,simple,,,Now,1", "2020-01-01 0:00:00,2999-01-31 23:59:59", "backorder,0,,notify", "6,13", ""),
        row("3,simple,,,Gone,1", ",", "0,0,,0", ",14", ""),
        row("4,variable,,,Shirt,1", ",", "1,,,0", ",", ""),
        row("5,variation,,,Shirt - S,1", ",", "0,0,,0", ",15", "id:4"),
        row("6,variation,,,Shirt - M,0", ",", "1,,,0", ",16", "id:4"),
        row("7,variation,,,Shirt - L,1", ",", "1,parent,,0", "17,20", "id:4"),
        row("8,simple,,,Draft,\u{2212}1", ",", "1,,,0", ",18", ""),
    ];
    let name = |column| format!("Stĺpec {column}{}", if (20..23).contains(&column) { " (cm)" } else { "" });
    let header = (0..40).map(name).collect::<Vec<_>>().join(",");
    let summary = built(&shop, format!("{header}\n{}", rows.concat()), "");
    assert_eq!((&summary["soldOut"], &summary["hiddenItems"]), (&json!(["3"]), &json!(1)));
    assert_eq!([12.5, 6.0, 17.0].map(|price| costing(&shop, price)), [["1"], ["2"], ["4"]]);
    assert_eq!(ids(&shop.ask(&json!({ "filter": { "tags": "Cups & mugs", "image": "a.jpg" } }))).len(), 3);
    assert!(!shop.ok("inspect public/hushrec --items").contains("Key"));

    let some_columns =
        "ID,Type,Nom,Publié,Date de fin de promo,Tarif promo,Tarif régulier\n1,simple,Bol,1,31/01/2020,5,9\n";
    built(&shop, some_columns, "");
    assert_eq!(costing(&shop, 9.0), ["1"]);
}

#[test]
fn a_merchant_feed_is_the_same_as_tsv_rss_and_atom() {
    let shop = Workspace::new();
    let names = [
        "id",
        "title",
        "link",
        "price",
        "sale_price",
        "sale_price_effective_date",
        "availability",
        "item_group_id",
        "size",
    ];
    let products = [
        [
            "t-s",
            "Tée - S",
            "https://example.org/tee?v=1&utm_source=g",
            "9.00 EUR",
            "",
            "",
            "out_of_stock",
            "tee",
            "S",
        ],
        [
            "t-m",
            "Tée - M",
            "https://example.org/tee?v=2&utm_source=g",
            "20.00 EUR",
            "12.00 EUR",
            "",
            "in_stock",
            "tee",
            "M",
        ],
        [
            "cap",
            "\"Best\" cap",
            "https://example.org/cap",
            "15.00 EUR",
            "1.00 EUR",
            "2999-01-01T00:00-0800/2999-02-01T00:00-0800",
            "in stock",
            "",
            "",
        ],
        ["bag", "Bag", "https://example.org/bag", "30.00 EUR", "", "", "out of stock", "", ""],
    ];
    let tsv: Vec<String> = [names].iter().chain(&products).map(|cells| cells.join("\t")).collect();
    let xml = |element: &str, link: fn(&str) -> String| -> String {
        let field = |(name, value): (&&str, &&str)| match (*name, value.replace('&', "&amp;")) {
            ("link", value) => link(&value),
            ("title", value) => format!("<title><![CDATA[{value}]]></title>"),
            (name, value) => format!("<g:{name}>{value}</g:{name}>"),
        };
        let private = "<id>tag:1</id><g:shipping><g:price>3 EUR</g:price></g:shipping><g:cost_of_goods_sold>2</g:cost_of_goods_sold>";
        let product = |cells: &[&str; 9]| {
            format!(
                "<{element}>{private}{}</{element}>\n",
                names.iter().zip(cells).map(field).collect::<String>()
            )
        };
        products.iter().map(product).collect()
    };
    let namespace = "xmlns:g='http://base.google.com/ns/1.0'";
    let rss = format!(
        "<rss {namespace}><channel><title>Shop</title>\n{}</channel></rss>",
        xml("item", |link| format!("<link>{link}</link>"))
    );
    let atom = format!(
        "<?xml version='1.0' encoding='ISO-8859-1'?><feed {namespace}>{}</feed>",
        xml("entry", |link| format!("<link rel='edit' href='/edit'/><link href='{link}'/>"))
    );
    shop.write("rss", &rss).write("atom", atom.chars().map(|c| c as u8).collect::<Vec<_>>());

    assert_eq!(built(&shop, tsv.join("\n"), "")["soldOut"], json!(["bag"]));
    assert_eq!(shop.published("title"), ["Bag", "\"Best\" cap", "Tée"]);
    assert_eq!(shop.published("url")[2], "https://example.org/tee?v=2");
    assert_eq!([12.0, 15.0].map(|price| costing(&shop, price)), [["tee"], ["cap"]]);
    for variant in ["t-s", "/tee?v=1", "/tee"] {
        assert_eq!(ids(&shop.ask(&json!({ "item": variant }))), ["cap"], "{variant}");
    }
    assert_eq!(shop.model("--items rss"), shop.model("--items catalogue"));
    assert_eq!(shop.model("--items atom"), shop.model("--items catalogue"));
    shop.write("cut", &rss[..rss.rfind("<item>").unwrap()]).fails(
        "build --items cut",
        1,
        "line 5: not valid XML: the file ends",
    );
}

#[test]
fn a_quote_in_tsv_is_text_and_recbole_lists_are_split() {
    let shop = Workspace::new();
    let header = "item_id:token\tmovie_title:token_seq\tclass:token_seq\n";
    built(&shop, format!("{header}1\t\"Ajar\tNoir Farce\n2\tPlain\tNoir\n3\tSingle 12\"\tFarce\n"), "");
    assert_eq!(shop.published("title"), ["\"Ajar", "Plain", "Single 12\""]);
    assert_eq!(ids(&shop.ask(&json!({ "filter": { "class": "Farce" } }))), ["1", "3"]);
}

#[test]
fn products_that_differ_only_by_a_query_stay_apart_from_each_other_and_from_the_site() {
    let shop = Workspace::new();
    for name in ["index", "about", "show", "tray"] {
        shop.write(&format!("public/{name}.html"), page(name, ""));
    }
    let catalogue = "id,title,url\nmug,Mug,/show.html?kind=cup&id=a+1\njug,Jug,/show.html?kind=cup&id=b\npot,Pot,/?p=7\n\
        tray,Oak tray,/tray.html?ref=feed\n";
    let summary = built(&shop, catalogue, "public");
    assert_eq!(summary["skipped"]["templates of the catalogue's items"], json!(["show.html"]));
    assert_eq!(shop.published("title"), ["index", "about", "Oak tray", "Jug", "Mug", "Pot"]);
    let manifest: Value =
        serde_json::from_slice(&std::fs::read(shop.path("public/hushrec/manifest.json")).unwrap()).unwrap();
    assert_eq!(manifest["parameters"], json!(["id", "kind", "p"]));

    let request = |visitor, target| {
        format!(
            "192.0.2.{visitor} - - [21/May/2024:09:58:00 +0000] \"GET {target} HTTP/1.1\" 200 1 \"-\" \"Mozilla/5.0 Firefox/126.0\"\n"
        )
    };
    let visit =
        |visitor| request(visitor, "/show.html?key=secret&id=b&kind=cup") + &request(visitor, "/?p=7");
    shop.write("log", (1..5).map(visit).collect::<String>());
    assert_eq!(built(&shop, catalogue, "public --events log")["unlistedEvents"], 0);
    assert_eq!(ids(&shop.ask(&json!({ "item": "jug", "count": 1 }))), ["pot"]);

    for (address, item) in [
        ("/show?id=a%201&from=mail&kind=cup", "mug"),
        ("https://example.org/?p=7#top", "pot"),
        ("/?q=7", "/"),
    ] {
        let list = shop.ask(&json!({ "item": address, "count": 9 }));
        assert_eq!((ids(&list).len(), ids(&list).contains(&item)), (5, false), "{address}");
    }
}

#[test]
fn a_row_is_withheld_with_its_template_but_not_with_the_front_page() {
    let shop = Workspace::new();
    let hidden = "<meta name=robots content=noindex>";
    shop.write("public/index.html", page("Home", hidden)).write("public/staff.html", page("Staff", hidden));
    shop.write("public/about.html", page("About", ""));
    let summary = built(&shop, "id,title,url\npot,Pot,/?p=7\nrota,Rota,/staff.html?id=1\n", "public");
    assert_eq!(summary["skippedRows"], json!({ "its page is skipped": ["rota"] }));
    assert_eq!(shop.published("title"), ["About", "Pot"]);
}

#[test]
fn an_export_finds_its_pages_by_their_titles() {
    let shop = Workspace::new();
    for (file, title) in [("mug", "Mug"), ("pot", "Pot"), ("jug", "Jug"), ("old-jug", "Jug")] {
        shop.write(
            &format!("public/{file}.html"),
            page(title, &format!("<meta name=description content={file}>")).replace("plain", file),
        );
    }
    let export = "ID,Type,Name,Published,In stock?,Regular price,Parent\n1,simple,Mug,1,1,5,\n\
        2,variable,Pot,1,0,,\n3,variation,Pot - tall,1,1,,id:2\n4,simple,Jug,1,1,7,\n";
    let summary = built(&shop, export, "public");
    assert_eq!([&summary["items"], &summary["soldOut"]], [&json!(5), &json!(["/pot.html"])]);
    assert_eq!(costing(&shop, 5.0), ["/mug.html"]);
}

#[test]
fn a_sale_price_needs_no_dates_in_a_feed_or_beside_a_regular_price() {
    let shop = Workspace::new();
    for table in
        ["id,Regular price,Sale price\na,12,5\nb,9,\n", "id,link,price,sale_price\na,/a,12,5\nb,/b,9,\n"]
    {
        built(&shop, table, "");
        assert_eq!([costing(&shop, 5.0), costing(&shop, 9.0)], [["a"], ["b"]], "{table}");
    }
}

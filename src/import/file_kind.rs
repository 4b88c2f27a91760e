//! Tells what a file that cannot be read seems to be, so that the message can say what to do.

/// How many bytes [`FileKind::of_bytes`] needs. A tar archive has its signature at byte 257.
pub const SIGNATURE_BYTES: usize = 512;

/// A kind of file that holds no table which can be read.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FileKind {
    #[error("this is a zip archive or an Excel workbook, which is not read in this place; unpack it first")]
    Zip,
    #[error("this is a {0} archive; unpack it, and give the file or the folder")]
    Archive(&'static str),
    #[error("this is compressed with {0}; unpack it, or compress it once with gzip")]
    Compressed(&'static str),
    #[error(
        "this is an old Excel workbook (.xls), or an Office file with a password; save it as .xlsx or CSV, \
         with no password"
    )]
    OldOffice,
    #[error("this is {0}; save its table as .xlsx or CSV")]
    Document(&'static str),
    #[error("this is a hidden sheet; unhide it if it should be read")]
    HiddenSheet,
    #[error("this is a PDF document; export the data as CSV or .xlsx instead")]
    Pdf,
    #[error("this is an image; export the data as CSV or .xlsx instead")]
    Image,
    #[error("this is an SQLite database; export the table as CSV, as with `sqlite3 -csv -header FILE QUERY`")]
    Sqlite,
    #[error("this is {0} file; export the table as CSV or JSON, as with DuckDB's COPY")]
    Columnar(&'static str),
    #[error("this is a dump of a database; load it, and export the table as CSV")]
    SqlDump,
    #[error(
        "this is a web page, perhaps an error or a login page that was saved in place of the export; \
         download the data again, as CSV or .xlsx"
    )]
    Html,
    #[error("this is XML, of which only a Google Merchant feed is read; export the data as CSV or JSON")]
    Xml,
    #[error("this is a Git LFS pointer to the file; fetch the file itself with `git lfs pull`")]
    LfsPointer,
}

/// The bytes that each kind starts with.
const SIGNATURES: [(&[u8], FileKind); 23] = [
    (b"PK\x03\x04", FileKind::Zip),
    (b"PK\x05\x06", FileKind::Zip),
    (b"7z\xbc\xaf\x27\x1c", FileKind::Archive("7z")),
    (b"Rar!\x1a\x07", FileKind::Archive("RAR")),
    (b"\x1f\x8b", FileKind::Compressed("gzip twice")),
    (b"\xfd7zXZ\0", FileKind::Compressed("xz")),
    (b"\x28\xb5\x2f\xfd", FileKind::Compressed("Zstandard")),
    (b"\x04\x22\x4d\x18", FileKind::Compressed("LZ4")),
    (b"\xff\x06\0\0sNaPpY", FileKind::Compressed("Snappy")),
    (b"\xd0\xcf\x11\xe0", FileKind::OldOffice),
    (b"{\\rtf", FileKind::Document("a document in Rich Text Format")),
    (b"%PDF-", FileKind::Pdf),
    (b"\x89PNG", FileKind::Image),
    (b"\xff\xd8\xff", FileKind::Image),
    (b"GIF89a", FileKind::Image),
    (b"SQLite format 3\0", FileKind::Sqlite),
    (b"PAR1", FileKind::Columnar("a Parquet")),
    (b"ARROW1\0", FileKind::Columnar("an Arrow")),
    (b"Obj\x01", FileKind::Columnar("an Avro")),
    (b"PGDMP", FileKind::SqlDump),
    (b"-- MySQL dump", FileKind::SqlDump),
    (b"--\n-- PostgreSQL database dump", FileKind::SqlDump),
    (b"version https://git-lfs.github.com/", FileKind::LfsPointer),
];
/// The signatures that do not stand at the very start, each with its offset.
const INNER_SIGNATURES: [(usize, &[u8], FileKind); 5] = [
    (257, b"ustar\0", FileKind::Archive("tar")),
    (257, b"ustar  \0", FileKind::Archive("tar")),
    (4, b"1AY&SY", FileKind::Compressed("bzip2")),
    (8, b"WEBPVP8", FileKind::Image),
    (8, b"DUCK@\0", FileKind::Columnar("a DuckDB")),
];
/// Members that show a zip archive to be a document, whose other members are of no use.
const DOCUMENT_MEMBERS: [(&str, &str); 5] = [
    ("META-INF/manifest.xml", "an OpenDocument file, such as .ods"),
    ("xl/workbook.bin", "a binary Excel workbook (.xlsb)"),
    ("Index/Document.iwa", "a file of Apple's Numbers or Pages"),
    ("word/document.xml", "a Word document"),
    ("ppt/presentation.xml", "a PowerPoint presentation"),
];

impl FileKind {
    /// The kind of a file that starts with these bytes.
    pub(super) fn of_bytes(start: &[u8]) -> Option<Self> {
        let signatures = SIGNATURES.into_iter().map(|(bytes, kind)| (0, bytes, kind)).chain(INNER_SIGNATURES);
        signatures
            .into_iter()
            .find(|(offset, bytes, _)| start.get(*offset..).is_some_and(|rest| rest.starts_with(bytes)))
            .map(|(.., kind)| kind)
    }

    /// The kind of a text that is markup. A line of syslog also starts with `<`, so the tag is looked at.
    pub(super) fn of_markup(head: &str) -> Option<Self> {
        let head = head.trim_start();
        let start = head[..head.floor_char_boundary(SIGNATURE_BYTES)].to_ascii_lowercase();
        let has_html = ["<!doctype html", "<html", "<head>", "<body", "<table", "<title>", "<h1>"];
        if !start.starts_with('<') {
            None
        } else if ["<rss", "<feed", "<rdf:", "<workbook"].iter().any(|root| start.contains(root)) {
            Some(Self::Xml)
        } else if has_html.iter().any(|tag| start.contains(tag)) {
            Some(Self::Html)
        } else {
            start.starts_with("<?xml").then_some(Self::Xml)
        }
    }

    /// The kind of a zip archive that has a member of this name.
    pub(super) fn of_member(name: &str) -> Option<Self> {
        DOCUMENT_MEMBERS.iter().find(|(member, _)| *member == name).map(|(_, kind)| Self::Document(kind))
    }
}

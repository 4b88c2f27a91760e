//! Tells the two kinds of tab-separated text apart. TSV proper has no quoting, so a title may start with a
//! quote. Spreadsheets and data frames quote a cell as they do in CSV.

/// Whether most cells that start with a quote are quoted cells, in the text from the header on.
pub fn has_quoting(text: &str) -> bool {
    let tabs = |line: &str| line.bytes().filter(|&byte| byte == b'\t').count();
    // The last line may have been cut off.
    let mut widths =
        text.split_inclusive('\n').filter(|line| line.ends_with('\n') && *line != "\n").map(tabs);
    let has_a_row_a_line = widths.next().is_some_and(|first| widths.all(|width| width == first));

    let (mut quoted, mut stray, mut rest) = (0, 0, text);
    while let Some((before, after)) = rest.split_once('"') {
        let starts_cell = before.ends_with(['\t', '\n']) || before.is_empty() && rest.len() == text.len();
        rest = after;
        if !starts_cell {
            continue;
        }
        // `"Half open` and a later `12"` look like one cell, but every line between them is a whole row.
        let spans_rows = |cell: &str| has_a_row_a_line && cell.contains('\n') && cell.contains('\t');
        match quoted_length(after).filter(|&length| !spans_rows(&after[..length])) {
            Some(length) => (quoted, rest) = (quoted + 1, &after[length + 1..]),
            None => stray += 1,
        }
    }
    quoted > stray
}

/// The length of the text up to the quote that closes it, if that also ends the cell.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    loop {
        length += text[length..].find('"')?;
        match text.as_bytes().get(length + 1) {
            Some(b'"') => length += 2,
            None | Some(b'\t' | b'\n') => return Some(length),
            Some(_) => return None,
        }
    }
}

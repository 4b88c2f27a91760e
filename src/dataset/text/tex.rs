//! Takes the notation out of the TeX that a page leaves for MathJax or KaTeX to draw.

use std::borrow::Cow;
use std::ops::Range;

use super::prose::Prose;

const DELIMITERS: [(&str, &str); 5] =
    [("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]"), ("\\begin{", "\\end{")];
/// A delimiter that is not closed within so many bytes opens no formula.
const MAX_FORMULA: usize = 1_000;
/// A word of a formula that is no longer than this is a variable, such as `x` or `dt`.
const MAX_VARIABLE: usize = 2;

/// A text with blanks for the commands, variables and signs of its TeX. All else keeps its place, and code stays.
pub fn without_tex(text: &str) -> Cow<'_, str> {
    let mut kept = Cow::from(text);
    if !text.contains('\\') && !text.contains('$') {
        return kept;
    }
    let (prose, mut end) = (Prose::with_marked_code(text), 0);
    for (start, _) in text.bytes().enumerate().filter(|byte| matches!(byte.1, b'\\' | b'$')) {
        if start < end || prose.has_code(&(start..start + 1)) {
            continue;
        }
        let formula = formula(&text[start..]).filter(|len| !prose.has_code(&(start..start + len)));
        if let Some(len) = formula.or_else(|| command(&text[..start], &text[start..])) {
            end = start + len;
            if text[..end].ends_with('{') {
                end += letters(&text[end..]);
            }
            kept.to_mut().replace_range(start..end, &blanked(text, start..end));
        }
    }
    kept
}

/// The length of the formula that a text starts with.
fn formula(text: &str) -> Option<usize> {
    let (open, close) = DELIMITERS.into_iter().find(|pair| text.starts_with(pair.0))?;
    let (inner, _) = text[open.len()..text.floor_char_boundary(MAX_FORMULA)].split_once(close)?;
    let len = open.len() + inner.len() + close.len();
    // As in Pandoc, single dollars must hug their formula, which those of two prices do not.
    let is_money = open == "$"
        && (inner.trim() != inner
            || inner.contains('\n')
            || text[len..].starts_with(|next: char| next.is_ascii_alphanumeric()));
    let is_math = inner.contains(['\\', '^', '_', '=', '}', '+'])
        || (1..=MAX_VARIABLE).contains(&letters(inner)) && !inner.contains(' ');
    (is_math && !is_money).then_some(len)
}

/// The length of the command that a text starts with. A folder of a Windows path is none.
fn command(before: &str, text: &str) -> Option<usize> {
    let name = text.strip_prefix('\\')?;
    let len = Some(letters(name)).filter(|&len| len > 0)?;
    if name[len..].starts_with('{') {
        return Some(len + 2);
    }
    let is_apart = before.chars().next_back().is_none_or(|last| last.is_whitespace() || "({}".contains(last));
    (is_apart && name.starts_with(char::is_lowercase) && !name[len..].starts_with('\\')).then_some(len + 1)
}

/// Words stay, as in `\text{speed}`. A semicolon ends the clause, so that no pair of words spans the formula.
fn blanked(text: &str, Range { mut start, end }: Range<usize>) -> String {
    let mut kept = String::from(";");
    start += 1;
    while let Some(next) = text[start..end].chars().next() {
        let len = letters(&text[start..end]).max(next.len_utf8());
        let is_name = ["\\", "\\begin{", "\\end{"].iter().any(|mark| text[..start].ends_with(mark));
        if next == '\n' || !next.is_ascii() || len > MAX_VARIABLE && !is_name {
            kept.push_str(&text[start..start + len]);
        } else {
            kept.extend(std::iter::repeat_n(' ', len));
        }
        start += len;
    }
    kept
}

fn letters(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_alphabetic).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_of_a_formula_stay() {
        for formula in [
            r"$$\sqrt{\gamma t} = \text{speed}$$",
            r"$v_0 = \mathrm{speed}$",
            r"$v$ speed $f(x)$",
            r"\(2\pi\omega\) speed",
            "\\[\n\\Delta x \\over speed\n\\]",
            r"\begin{equation}\begin{split} dx &= speed \end{split}\end{equation}",
            r"\noindent \emph{speed} \ldots",
        ] {
            let kept = without_tex(formula);
            assert_eq!((kept.trim_matches([' ', ';', '\n', '}']), kept.len()), ("speed", formula.len()));
        }
    }

    #[test]
    fn prices_paths_and_code_stay() {
        for text in [
            "It is $5 + tax, or $8 to go, so US$5-US$8. Rated $$ by us, $$$ by me.",
            r"Open C:\Program Files\tools, \\server\share, .\build or \users\me in $MY_HOME/$USER.",
            r"Type `$\sqrt{x}$` or `\sqrt`.",
            "```\n\\begin{align} x \\end{align}\n```",
        ] {
            assert_eq!(without_tex(text), text);
        }
    }

    #[test]
    fn a_formula_makes_no_code_of_its_sentence() {
        assert!(Prose::new(r"Waves obey $$u_{tt} = c^2 \nabla^2 u$$").stands_alone(0..5));
    }
}

//! Dates and numbers read back as they were written.

use hushrec::import::{read_date, read_number, write_date};
use proptest::prelude::*;
use proptest::sample::select;
use time::UtcDateTime;

use crate::support::{config, jumble};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "2024", "05", "1", "31", "99999999999", "-", "/", ".", ",", ":", " ", "T", "Z", "+", "May", "pm", "e", "st", "€",
    "\u{2212}", "４", "İ",
];
/// From 1974 to 2096.
const TIMES: std::ops::Range<i64> = 130_000_000..4_000_000_000;

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_moment_survives_every_spelling_and_zone(seconds in TIMES, quarters in -48..=56i64) {
        let local = UtcDateTime::from_unix_timestamp(seconds + quarters * 900)?;
        let ((year, month, day), (hour, minute, second)) = (local.to_calendar_date(), local.as_hms());
        let (name, month, weekday) = (month.to_string(), month as u8, local.weekday().to_string());
        let (sign, hours, minutes) = (if quarters < 0 { '-' } else { '+' }, quarters.abs() / 4, quarters.abs() % 4 * 15);
        let (clock, zone) = (format!("{hour:02}:{minute:02}:{second:02}"), format!("{sign}{hours:02}{minutes:02}"));
        let twelve = format!("{}:{minute:02}:{second:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" });
        for text in [
            write_date(seconds as f64).unwrap(),
            seconds.to_string(),
            format!("{seconds}000"),
            format!("{seconds}000000"),
            format!("{year}-{month:02}-{day:02}T{clock}.000{sign}{hours:02}:{minutes:02}"),
            format!("{year}/{month}/{day} {clock} {zone}"),
            format!("{day:02}.{month:02}.{year} {clock} GMT{zone}"),
            format!("{day:02}/{}/{year}:{clock} {zone}", &name[..3]),
            format!("{}, {day} {} {year} {clock} {zone}", &weekday[..3], &name[..3]),
            format!("{name} {day}, {year} at {twelve} {zone}"),
        ] {
            prop_assert_eq!(read_date(&text), Some(seconds as f64), "{}", text);
        }
    }

    #[test]
    fn a_date_with_slashes_is_read_rightly_or_not_at_all(seconds in TIMES) {
        let (year, month, day) = UtcDateTime::from_unix_timestamp(seconds)?.to_calendar_date();
        let month = month as u8;
        let expected = (day > 12 || day == month).then_some((seconds - seconds % 86_400) as f64);
        prop_assert_eq!(read_date(&format!("{day}/{month}/{year}")), expected);
        prop_assert_eq!(read_date(&format!("{month}/{day}/{year}")), expected);
    }

    #[test]
    fn an_amount_survives_every_locale(
        cents in (1..13u32).prop_flat_map(|digits| 0..10i64.pow(digits)),
        sign in select(&["", "-", "\u{2212}"]),
        (group, mark) in select(&[("", "."), ("", ","), (",", "."), (".", ","), ("\u{202f}", ","), ("'", ".")]),
        (before, after) in select(&[("", ""), ("$", ""), ("", "\u{a0}€")]),
        has_decimal_commas: bool,
    ) {
        let digits = (cents / 100).to_string();
        let groups: Vec<&str> = digits.as_bytes().rchunks(3).rev().flat_map(str::from_utf8).collect();
        let text = format!("{before}{sign}{}{mark}{:02}{after}", groups.join(group), cents % 100);
        let expected = cents as f64 / if sign.is_empty() { 100.0 } else { -100.0 };
        prop_assert_eq!(read_number(&text, has_decimal_commas), Some(expected), "{}", text);
    }

    #[test]
    fn what_is_read_is_finite_and_reads_the_same_again(bytes in jumble(WORDS), len in 1..12usize) {
        let text: String = String::from_utf8_lossy(&bytes).chars().take(len).collect();
        if let Some(number) = read_number(&text, true) {
            prop_assert_eq!(read_number(&number.to_string(), false), Some(number));
        }
        prop_assert!(read_date(&text).is_none_or(f64::is_finite));
    }
}

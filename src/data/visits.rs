//! Groups rows into visits, and says whose visit each is.

use std::ops::Range;

use super::{IDLE_SECONDS, Order};

/// An event with its strings numbered.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Row {
    pub user: Option<u32>,
    pub session: Option<u32>,
    pub item: u32,
    pub kind: u32,
    pub time: Option<f64>,
    pub value: Option<f32>,
    /// It is a line of an order, whose lines have no sequence.
    pub in_basket: bool,
}

/// A visit, as the positions of its rows.
#[derive(Debug, Clone)]
pub struct Span {
    pub rows: Range<usize>,
    pub visitor: u32,
    pub order: Order,
}

/// Sorts `rows` so that each visit is a run of them, and returns the visits, oldest first.
///
/// A visitor is a user or else a session. Rows with neither are a device's own: each of its visits
/// stands as a visitor, since one person alone has no neighbours.
pub fn split(rows: &mut Vec<Row>, users: usize, sessions: usize) -> Vec<Span> {
    credit_sessions_to_their_user(rows, sessions);
    // A user's rows without a time are a set, apart from the visits that the timed ones make.
    let key = |row: &Row| (row.session, row.user, row.session.is_none() && row.time.is_some());
    rows.sort_by_key(key);
    for group in rows.chunk_by_mut(|a, b| key(a) == key(b)) {
        if group.iter().all(|row| row.time.is_some()) {
            group.sort_by(|a, b| a.time.unwrap_or(0.0).total_cmp(&b.time.unwrap_or(0.0)));
        }
    }
    drop_copies(rows);

    let goes_on = |a: &Row, b: &Row| {
        let pause = b.time.unwrap_or(0.0) - a.time.unwrap_or(0.0);
        key(a) == key(b) && (a.session.is_some() || pause < IDLE_SECONDS)
    };
    let mut spans = Vec::new();
    let mut start = 0;
    let mut visitors = users as u32;
    for visit in rows.chunk_by(goes_on) {
        let first = visit[0];
        let visitor = first.user.unwrap_or_else(|| {
            visitors += 1;
            visitors - 1
        });
        let order = match first {
            Row { in_basket: true, .. } => Order::Basket,
            Row { session: None, time: None, .. } => Order::Set,
            _ => Order::Sequence,
        };
        spans.push(Span { rows: start..start + visit.len(), visitor, order });
        start += visit.len();
    }
    // The sort is stable and sessions are numbered as they appear, so without times later is newer.
    let end_time =
        |span: &Span| rows[span.rows.clone()].iter().rev().find_map(|row| row.time).unwrap_or(f64::MIN);
    let mut dated: Vec<(f64, Span)> = spans.into_iter().map(|span| (end_time(&span), span)).collect();
    dated.sort_by(|a, b| a.0.total_cmp(&b.0));
    dated.into_iter().map(|(_, span)| span).collect()
}

/// Someone who signs in halfway through a session is one visitor, not two.
fn credit_sessions_to_their_user(rows: &mut [Row], sessions: usize) {
    let mut owners = vec![None; sessions];
    for row in rows.iter() {
        if let Some(session) = row.session {
            owners[session as usize] = owners[session as usize].or(row.user);
        }
    }
    for row in rows {
        row.user = row.user.or_else(|| owners[row.session? as usize]);
    }
}

/// Rows that agree in everything, time included, are one event exported twice.
fn drop_copies(rows: &mut Vec<Row>) {
    let mut kept = Vec::with_capacity(rows.len());
    for moment in rows.chunk_by(|a, b| (a.user, a.session, a.time) == (b.user, b.session, b.time)) {
        if moment.len() == 1 || moment[0].time.is_none() {
            kept.extend_from_slice(moment);
        } else {
            let mut met = std::collections::HashSet::new();
            kept.extend(
                moment.iter().filter(|row| met.insert((row.item, row.kind, row.value.map(f32::to_bits)))),
            );
        }
    }
    *rows = kept;
}

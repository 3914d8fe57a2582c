//! The results as a table or as JSON.

use std::collections::BTreeMap;

use serde_json::json;

use crate::contenders::{COPY, DOTORI, PEERS};

pub struct Row {
    name: &'static str,
    /// Nanoseconds an operation, with each contender's best set-up.
    times: BTreeMap<&'static str, f64>,
}

impl Row {
    pub fn new(name: &'static str, setups: Vec<(&'static str, f64)>) -> Self {
        let mut times = BTreeMap::new();
        for (contender, time) in setups {
            let best = times.entry(contender).or_insert(time);
            *best = time.min(*best);
        }
        Self { name, times }
    }

    fn peers(&self) -> impl Iterator<Item = (&'static str, f64)> {
        PEERS.into_iter().filter_map(|peer| Some((peer, *self.times.get(peer)?)))
    }

    fn ratio(&self) -> f64 {
        self.peers().map(|(_, time)| time).fold(f64::INFINITY, f64::min) / self.times[DOTORI]
    }
}

pub fn table(rows: &[Row]) -> String {
    let columns = [&[DOTORI][..], &PEERS, &[COPY]].concat();
    let mut text = format!("| ns | {} | × the fastest peer |\n", columns.join(" | "));
    text += &format!("|---|{}\n", "--:|".repeat(columns.len() + 1));
    for row in rows {
        let cell = |column: &&str| match row.times.get(column) {
            Some(time) if *time < 100.0 => format!("{time:8.1}"),
            Some(time) => format!("{time:8.0}"),
            None => " ".repeat(8),
        };
        let cells: Vec<_> = columns.iter().map(cell).collect();
        text += &format!("| {:9} | {} | {:5.1} |\n", row.name, cells.join(" | "), row.ratio());
    }
    text
}

pub fn json(rows: &[Row]) -> String {
    let entry = |row: &Row| {
        let peers: BTreeMap<_, _> = row.peers().collect();
        let value =
            json!({ "dotori": row.times[DOTORI], "peers": peers, "copy": row.times.get(COPY) });
        (row.name.to_owned(), value)
    };
    format!("{:#}\n", serde_json::Value::Object(rows.iter().map(entry).collect()))
}

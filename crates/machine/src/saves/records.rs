//! The best value of each record of one cart.

use std::collections::{BTreeMap, BTreeSet};

use dotori_sdk::abi::{
    Malformed, Reader, limits,
    record::{self, Field},
    save::{self, Entry},
};

const MAX_LABELS: usize = 8;

/// A cart's records. All of them together fit in one save.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    by_name: BTreeMap<Vec<u8>, Record>,
    /// Names with their labels, in the order that the cart gave them.
    labels: Vec<(Vec<u8>, String)>,
}

/// One entry of the save that only improves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    fields: Vec<Field>,
    value: Vec<u8>,
    /// A bit for each field whose value was reached with rewind, a state or reduced speed.
    assisted: u8,
}

impl Record {
    /// Its best value, as the save holds it.
    pub fn value(&self) -> &[u8] {
        &self.value
    }

    /// How the numbers in its value are laid out.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Whether any part of it was reached with rewind, a state or reduced speed.
    pub fn is_assisted(&self) -> bool {
        self.assisted != 0
    }

    /// Takes what is better in `value`, whose `assisted` has a bit for each field.
    fn improve(&mut self, value: &[u8], assisted: u8) {
        let changed = record::merge(&self.fields, &mut self.value, value);
        for (index, field) in self.fields.iter().enumerate() {
            let bit = changed & 1 << index;
            // An unlock adds to the earlier ones, so it cannot clear their mark.
            if field.rule != record::Rule::Unlocked {
                self.assisted &= !bit;
            }
            self.assisted |= bit & assisted;
        }
    }
}

impl Records {
    /// Whether no record has a value.
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// The record with this name.
    pub fn get(&self, name: &[u8]) -> Option<&Record> {
        self.by_name.get(name)
    }

    /// The records that have a label and a value, in the cart's order.
    pub fn labelled(&self) -> impl Iterator<Item = (&str, &Record)> {
        self.labels.iter().filter_map(|(name, label)| Some((&**label, self.get(name)?)))
    }

    /// `save` with every record at its best. A save in another SDK's layout is left as it is.
    pub fn apply_to(&self, save: &[u8]) -> Vec<u8> {
        let Some(body) = save::body(save).filter(|_| !self.is_empty()) else { return save.into() };
        let mut best = self.clone();
        best.absorb(save, false);
        let mut entries: Vec<_> = save::entries(body).collect();
        for entry in &mut entries {
            if let Some(record) = best.record_in(*entry) {
                entry.value = &record.value;
            }
        }
        let present: BTreeSet<_> = entries.iter().map(|entry| entry.name).collect();
        let mut size = body.len() + save::CHECKSUM_BYTES;
        for entry in self.entries().filter(|entry| !present.contains(entry.name)) {
            // A record that finds no room stays here for a later run.
            if size + entry.size() <= limits::SAVE_BYTES {
                size += entry.size();
                entries.push(entry);
            }
        }
        save::encode(entries)
    }

    /// Whether two saves differ in nothing but records and the order of their entries.
    pub fn same_but_for_records(&self, one: &[u8], other: &[u8]) -> bool {
        let plain_entries = |save| {
            let entries = save::entries(save::body(save)?);
            Some(entries.filter(|&entry| self.record_in(entry).is_none()).collect::<BTreeSet<_>>())
        };
        one == other || plain_entries(one).is_some_and(|one| Some(one) == plain_entries(other))
    }

    /// Improves each record with its entry in `save`.
    pub(super) fn absorb(&mut self, save: &[u8], assisted: bool) {
        if self.is_empty() {
            return;
        }
        for entry in entries_of(save) {
            let record = self.by_name.get_mut(entry.name);
            if let Some(record) = record.filter(|record| record.value.len() == entry.value.len()) {
                record.improve(entry.value, if assisted { u8::MAX } else { 0 });
            }
        }
    }

    /// Makes an entry a record, unless it is one with these fields already or has another size.
    pub(super) fn declare(&mut self, entry: Entry<'_>, fields: &[Field], assisted: bool) {
        if entry.value.len() == record::size(fields) {
            let assisted = if assisted { u8::MAX >> (8 - fields.len()) } else { 0 };
            let record = Record { fields: fields.into(), value: entry.value.into(), assisted };
            self.insert_if_new(entry.name, &record);
        }
    }

    pub(super) fn label(&mut self, name: &[u8], label: &str) {
        if let Some(known) = self.labels.iter_mut().find(|known| known.0 == name) {
            known.1 = label.into();
        } else if self.labels.len() < MAX_LABELS {
            self.labels.push((name.into(), label.into()));
        }
    }

    pub(super) fn clear_labels(&mut self) {
        self.labels.clear();
    }

    /// Returns whether there was such a record.
    pub(super) fn remove(&mut self, name: &[u8]) -> bool {
        self.by_name.remove(name).is_some()
    }

    /// Takes what is better in `newer`, and its fields and labels where they differ. A record that
    /// is new here starts from its entry in `save`, which may be from before it was a record.
    pub(super) fn merge(&mut self, newer: &Self, save: &[u8]) {
        for entry in entries_of(save) {
            if let Some(record) = newer.get(entry.name) {
                self.declare(entry, &record.fields, false);
            }
        }
        self.absorb(save, false);
        for (name, record) in &newer.by_name {
            self.insert_if_new(name, record);
            if let Some(own) = self.by_name.get_mut(name).filter(|own| own.fields == record.fields)
            {
                own.improve(&record.value, record.assisted);
            }
        }
        if !newer.labels.is_empty() {
            self.labels.clone_from(&newer.labels);
        }
    }

    /// Whether `newer` gives one of these names other fields, so that a merge would drop its value.
    pub(super) fn is_redefined_by(&self, newer: &Self) -> bool {
        let mut records = self.by_name.iter();
        records.any(|(name, own)| newer.get(name).is_some_and(|new| new.fields != own.fields))
    }

    fn insert_if_new(&mut self, name: &[u8], record: &Record) {
        if self.get(name).is_some_and(|own| own.fields == record.fields) {
            return;
        }
        let others = self.entries().filter(|entry| entry.name != name);
        let entries = others.chain([Entry { name, value: &record.value }]);
        // Without a bound, a cart could grow this for ever by dropping entries from its save.
        if entries.map(|entry| entry.size()).sum::<usize>() <= limits::SAVE_BYTES {
            self.by_name.insert(name.into(), record.clone());
        }
    }

    fn record_in(&self, entry: Entry<'_>) -> Option<&Record> {
        self.get(entry.name).filter(|record| record.value.len() == entry.value.len())
    }

    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.by_name.iter().map(|(name, record)| Entry { name, value: &record.value })
    }
}

/// The stored form, which `docs/spec/storage.md` specifies.
impl Records {
    /// More than any records take.
    pub const MAX_BYTES: usize = 32 << 10;

    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        let put_short = |out: &mut Vec<u8>, bytes: &[u8]| {
            out.push(bytes.len() as u8);
            out.extend(bytes);
        };
        let mut out = vec![self.labels.len() as u8];
        for (name, label) in &self.labels {
            put_short(&mut out, name);
            put_short(&mut out, label.as_bytes());
        }
        for (name, record) in &self.by_name {
            put_short(&mut out, name);
            out.push(record.fields.len() as u8);
            out.extend(record.fields.iter().map(|field| field.to_byte()));
            out.push(record.assisted);
            out.extend(&record.value);
        }
        out
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Malformed> {
        let mut reader = Reader::new(bytes);
        let mut records = Self::default();
        for _ in 0..reader.u8()? {
            records.label(reader.short()?, record::read_label(&mut reader)?);
        }
        while !reader.rest().is_empty() {
            let name = reader.short()?;
            let fields = record::read_fields(&mut reader)?;
            let assisted = reader.u8()?;
            let value = reader.bytes(record::size(&fields))?.into();
            records.by_name.insert(name.into(), Record { fields, value, assisted });
        }
        Ok(records)
    }
}

/// The entries of a save. One in another SDK's layout has none.
pub(super) fn entries_of(save: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    save::entries(save::body(save).unwrap_or_default())
}

/// `save` without the entries whose names pass a test.
pub(super) fn without(save: &[u8], is_unwanted: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    if entries_of(save).any(|entry| is_unwanted(entry.name)) {
        save::encode(entries_of(save).filter(|entry| !is_unwanted(entry.name)))
    } else {
        save.into()
    }
}

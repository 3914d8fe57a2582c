//! Checks a module before it is compiled: that compiling it is quick, and that a snapshot can
//! hold all its state.

use std::ops::Range;

use wasmparser::{BinaryReaderError, FunctionBody, Import, Operator, Parser, Payload, ValType};

use super::{PAGE_BYTES, not_valid};
use crate::{Error, error::check_limit, limits};

/// Bytes in every section but data and custom ones.
const MAX_CODE_BYTES: u64 = 4 << 20;
const MAX_LOCALS: u64 = 1 << 20;
const MAX_FUNCTIONS: u64 = 50_000;
const MAX_PARAMETERS: u64 = 32;
const MAX_GLOBALS: u64 = 1000;
/// Types, exports, data segments or element segments.
const MAX_ITEMS: u64 = 10_000;
/// Entries in all the tables, and again in all the element segments.
const MAX_ELEMENTS: u64 = 1 << 16;

const EXPORT_SECTION: u8 = 7;
const GLOBAL_EXPORT: u8 = 3;

/// A module whose mutable globals are all exported, since only exports can be read and set.
pub(super) struct Validated {
    pub code: Vec<u8>,
    pub globals: Vec<String>,
}

/// Lets `?` take the parser's errors, whose type must stay out of the public [`Error`].
struct ValidationError(Error);

impl From<Error> for ValidationError {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<BinaryReaderError> for ValidationError {
    fn from(cause: BinaryReaderError) -> Self {
        Self(not_valid(cause))
    }
}

#[derive(Default)]
struct Validator {
    code_bytes: u64,
    locals: u64,
    mutable_globals: Vec<u32>,
    /// The end of the last section seen.
    end: usize,
    exports: Option<Exports>,
}

struct Exports {
    count: u32,
    /// The whole section, with its id and size.
    section: Range<usize>,
    entries: Range<usize>,
}

pub(super) fn validate(code: &[u8]) -> Result<Validated, Error> {
    if !code.starts_with(b"\0asm") {
        return Err(not_valid("it does not start as a binary module does"));
    }
    let mut validator = Validator::default();
    for payload in Parser::new(0).parse_all(code) {
        validator.visit(payload.map_err(not_valid)?).map_err(|ValidationError(error)| error)?;
    }
    let exports = validator.exports.ok_or_else(|| Error::invalid("its code exports nothing"))?;

    let mut entries = Vec::new();
    push_leb128(&mut entries, exports.count as usize + validator.mutable_globals.len());
    entries.extend(&code[exports.entries]);
    let mut globals = Vec::new();
    for index in validator.mutable_globals {
        let name = format!("dotori_global_{index}");
        push_leb128(&mut entries, name.len());
        entries.extend(name.bytes().chain([GLOBAL_EXPORT]));
        push_leb128(&mut entries, index as usize);
        globals.push(name);
    }
    let mut header = vec![EXPORT_SECTION];
    push_leb128(&mut header, entries.len());
    let before = &code[..exports.section.start];
    let after = &code[exports.section.end..];
    Ok(Validated { code: [before, &header, &entries, after].concat(), globals })
}

/// Appends unsigned LEB128.
fn push_leb128(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

impl Validator {
    fn visit(&mut self, payload: Payload) -> Result<(), ValidationError> {
        let start = self.end;
        if let Some((_, range)) = payload.as_section() {
            self.end = range.end;
            if !matches!(payload, Payload::DataSection(_) | Payload::CustomSection(_)) {
                self.code_bytes += range.len() as u64;
                check_limit("bytes of code", self.code_bytes, MAX_CODE_BYTES)?;
            }
        }
        match payload {
            Payload::Version { range, .. } => self.end = range.end,
            Payload::TypeSection(types) => {
                check_limit("types", types.count().into(), MAX_ITEMS)?;
                for signature in types.into_iter_err_on_gc_types() {
                    let count = signature?.params().len() as u64;
                    check_limit("parameters in a function", count, MAX_PARAMETERS)?;
                }
            }
            Payload::FunctionSection(functions) => {
                check_limit("functions", functions.count().into(), MAX_FUNCTIONS)?;
            }
            Payload::ImportSection(imports) => {
                if let Some(import) = imports.into_iter().next().transpose()? {
                    let Import { module, name, .. } = import;
                    refuse(format!("imports `{module}.{name}`, and a cart may import nothing"))?;
                }
            }
            Payload::TableSection(tables) => {
                let mut entries = 0u64;
                for table in tables {
                    entries = entries.saturating_add(table?.ty.initial);
                }
                check_limit("table entries", entries, MAX_ELEMENTS)?;
            }
            Payload::MemorySection(memories) => {
                for memory in memories {
                    let bytes = memory?.initial.saturating_mul(PAGE_BYTES);
                    check_limit("bytes of memory", bytes, limits::MEMORY_BYTES as u64)?;
                }
            }
            Payload::GlobalSection(globals) => {
                check_limit("globals", globals.count().into(), MAX_GLOBALS)?;
                for (index, global) in (0..).zip(globals) {
                    let kind = global?.ty;
                    if kind.mutable && matches!(kind.content_type, ValType::Ref(_)) {
                        refuse("has a mutable global of a reference type")?;
                    }
                    if kind.mutable {
                        self.mutable_globals.push(index);
                    }
                }
            }
            Payload::ExportSection(exports) => {
                check_limit("exports", exports.count().into(), MAX_ITEMS)?;
                let entries = exports.clone().into_iter_with_offsets().next().transpose()?;
                let entries = entries.map_or(self.end, |(offset, _)| offset)..self.end;
                let section = start..self.end;
                self.exports = Some(Exports { count: exports.count(), section, entries });
            }
            Payload::StartSection { .. } => refuse("has a start function")?,
            Payload::ElementSection(segments) => {
                check_limit("element segments", segments.count().into(), MAX_ITEMS)?;
                let mut elements = 0;
                for segment in segments {
                    elements += u64::from(match segment?.items {
                        wasmparser::ElementItems::Functions(items) => items.count(),
                        wasmparser::ElementItems::Expressions(_, items) => items.count(),
                    });
                }
                check_limit("elements", elements, MAX_ELEMENTS)?;
            }
            Payload::DataSection(segments) => {
                check_limit("data segments", segments.count().into(), MAX_ITEMS)?;
            }
            Payload::CodeSectionEntry(function) => self.visit_function(&function)?,
            _ => {}
        }
        Ok(())
    }

    fn visit_function(&mut self, function: &FunctionBody) -> Result<(), ValidationError> {
        for locals in function.get_locals_reader()? {
            self.locals += u64::from(locals?.0);
        }
        check_limit("locals", self.locals, MAX_LOCALS)?;
        for operator in function.get_operators_reader()? {
            let name = match operator? {
                Operator::TableSet { .. } => "table.set",
                Operator::TableGrow { .. } => "table.grow",
                Operator::TableFill { .. } => "table.fill",
                Operator::TableCopy { .. } => "table.copy",
                Operator::TableInit { .. } => "table.init",
                Operator::ElemDrop { .. } => "elem.drop",
                Operator::DataDrop { .. } => "data.drop",
                _ => continue,
            };
            refuse(format!("uses `{name}`, whose effect a snapshot cannot hold"))?;
        }
        Ok(())
    }
}

fn refuse(what_it_does: impl std::fmt::Display) -> Result<(), Error> {
    Err(Error::invalid(format!("its code {what_it_does}")))
}

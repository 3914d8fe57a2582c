//! What one `new` or `update` did to its save.

use dotori_sdk::abi::{
    Malformed, Reader, op,
    record::{self, Field},
};

#[derive(Debug, Default)]
pub(crate) struct SaveEvents {
    /// The save from before the call, if the call stored one.
    pub replaced: Option<Vec<u8>>,
    pub commands: Vec<RecordCommand>,
}

#[derive(Debug)]
pub(crate) enum RecordCommand {
    Declare { name: Vec<u8>, fields: Vec<Field> },
    Label { name: Vec<u8>, label: String },
    Erase { name: Vec<u8> },
}

impl RecordCommand {
    /// Reads the fields of [`op::RECORD`], [`op::LABEL`] or [`op::ERASE`].
    pub(crate) fn read(opcode: u8, reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let name = reader.short()?.into();
        Ok(match opcode {
            op::RECORD => Self::Declare { name, fields: record::read_fields(reader)? },
            op::LABEL => Self::Label { name, label: record::read_label(reader)?.into() },
            _ => Self::Erase { name },
        })
    }
}

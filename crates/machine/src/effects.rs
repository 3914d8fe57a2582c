//! Carries out the commands of `new` and `update`: saving, sound and logging.

use dotori_sdk::abi::{Reader, limits, op};

use crate::{Fault, assets::Assets, log::Log};

/// The state of a run that is on the console's side.
#[derive(Clone, Default)]
pub(crate) struct Effects {
    pub save: Vec<u8>,
}

impl Effects {
    pub(crate) fn apply(
        &mut self,
        commands: &[u8],
        _assets: &Assets,
        log: &mut Log,
    ) -> Result<(), Fault> {
        let mut reader = Reader::new(commands);
        let mut save = None;
        while let Ok(opcode) = reader.u8() {
            match opcode {
                op::LOG => log.push(reader.text()?),
                op::SAVE => {
                    let length = reader.u16()?.into();
                    check_save_size(length)?;
                    save = Some(reader.bytes(length)?);
                }
                _ => {
                    let cause = format_args!("opcode {opcode:#04x} means nothing in an update");
                    return Err(Fault::bad_command(cause));
                }
            }
        }
        // Last, so that a tick that crashes leaves the save as it was.
        if let Some(save) = save {
            save.clone_into(&mut self.save);
        }
        Ok(())
    }
}

pub(crate) fn check_save_size(bytes: usize) -> Result<(), Fault> {
    if bytes > limits::SAVE_BYTES {
        return Err(Fault::limit("bytes of save data", bytes as u64, limits::SAVE_BYTES as u64));
    }
    Ok(())
}

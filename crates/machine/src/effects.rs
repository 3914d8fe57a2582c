//! Carries out the commands of `new` and `update`: saving, sound and logging.

use dotori_sdk::abi::{Reader, limits, op};

use crate::{
    Cue, Fault,
    assets::Assets,
    log::Log,
    save_events::{RecordCommand, SaveEvents},
    synth::Synth,
};

/// This limit keeps snapshots small, whatever a cart does.
const MAX_CUES: usize = 64;

/// The state of a run that is on the console's side.
#[derive(Clone, Default)]
pub(crate) struct Effects {
    pub save: Vec<u8>,
    /// The synth as it is at the start of this tick's sound, which is mixed only on request.
    pub synth: Synth,
    /// The effects and tunes that the last call started.
    pub cues: Vec<Cue>,
}

impl Effects {
    pub(crate) fn apply(
        &mut self,
        commands: &[u8],
        assets: &Assets,
        log: &mut Log,
    ) -> Result<SaveEvents, Fault> {
        let mut reader = Reader::new(commands);
        let mut save = None;
        let mut events = SaveEvents::default();
        self.cues.clear();
        while let Ok(opcode) = reader.u8() {
            match opcode {
                op::LOG => log.push(reader.text()?),
                op::SAVE => {
                    let length = reader.u16()?.into();
                    check_save_size(length)?;
                    save = Some(reader.bytes(length)?);
                }
                op::RECORD | op::LABEL | op::ERASE => {
                    events.commands.push(RecordCommand::read(opcode, &mut reader)?);
                }
                _ => {
                    let cue = self.synth.command(opcode, &mut reader, &assets.bank)?;
                    if let Some(cue) = cue
                        && self.cues.len() < MAX_CUES
                    {
                        self.cues.push(cue);
                    }
                }
            }
        }
        // The save is replaced last, so that a tick that crashes leaves it as it was.
        events.replaced = save.map(|save| std::mem::replace(&mut self.save, save.into()));
        Ok(events)
    }
}

pub(crate) fn check_save_size(bytes: usize) -> Result<(), Fault> {
    if bytes > limits::SAVE_BYTES {
        return Err(Fault::limit("bytes of save data", bytes as u64, limits::SAVE_BYTES as u64));
    }
    Ok(())
}

//! A folder that is dropped on the window.

use super::rig::Disk;
use crate::shell::Event;

#[test]
fn a_dropped_folder_is_explained_and_never_built() {
    for (name, advice) in [("Cool Game.cart", "off its name"), ("Cool Game", "type: dotori run ")] {
        let mut rig = Disk::new().launch();
        rig.disk.write(&format!("{name}/Cargo.toml"), "");
        let folder = rig.disk.path(name);
        rig.send(Event::Dropped(folder)).until(|rig| !rig.notices().is_empty());
        rig.says(&format!("{name} is a folder of source code, not a cartridge")).says(advice);
    }
}

//! A US keyboard for a Wayland compositor. Tools such as `wtype` plug in a new one for every call,
//! which takes the focus from the window for a moment, and so pauses the console.

use std::{
    io::Write,
    os::{fd::AsFd, unix::net::UnixStream},
    path::Path,
    sync::Mutex,
};

use anyhow::Result;
use wayland_client::{
    Connection, Dispatch, EventQueue, QueueHandle, delegate_noop,
    globals::{GlobalListContents, registry_queue_init},
    protocol::{
        wl_keyboard::{KeyState, KeymapFormat},
        wl_registry::{self, WlRegistry},
        wl_seat::WlSeat,
    },
};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::{
    zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1,
    zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1,
};

const KEYMAP: &str = "xkb_keymap {
    xkb_keycodes { include \"evdev\" };
    xkb_types { include \"complete\" };
    xkb_compat { include \"complete\" };
    xkb_symbols { include \"pc+us\" };
};\0";

pub struct VirtualKeyboard {
    keyboard: ZwpVirtualKeyboardV1,
    queue: Mutex<EventQueue<NoEvents>>,
}

impl VirtualKeyboard {
    pub fn connect(socket: &Path) -> Result<Self> {
        let connection = Connection::from_socket(UnixStream::connect(socket)?)?;
        let (globals, mut queue) = registry_queue_init(&connection)?;
        let handle = queue.handle();
        let seat: WlSeat = globals.bind(&handle, 1..=1, ())?;
        let manager: ZwpVirtualKeyboardManagerV1 = globals.bind(&handle, 1..=1, ())?;
        let keyboard = manager.create_virtual_keyboard(&seat, &handle, ());
        let mut keymap = tempfile::tempfile()?;
        keymap.write_all(KEYMAP.as_bytes())?;
        keyboard.keymap(KeymapFormat::XkbV1.into(), keymap.as_fd(), KEYMAP.len() as u32);
        queue.roundtrip(&mut NoEvents)?;
        Ok(Self { keyboard, queue: Mutex::new(queue) })
    }

    /// Taps keys or chords in turn, named as for `xdotool`.
    pub fn tap(&self, chords: &str) {
        for chord in chords.split_whitespace() {
            for name in chord.split('+') {
                self.keyboard.key(0, key_code(name), KeyState::Pressed.into());
            }
            for name in chord.rsplit('+') {
                self.keyboard.key(0, key_code(name), KeyState::Released.into());
            }
        }
        self.queue.lock().unwrap().roundtrip(&mut NoEvents).unwrap();
    }
}

/// Linux's number for a key.
fn key_code(name: &str) -> u32 {
    match name {
        "Escape" => 1,
        "Return" => 28,
        "z" => 44,
        "x" => 45,
        "alt" => 56,
        "F11" => 87,
        "KP_Enter" => 96,
        "Up" => 103,
        "Left" => 105,
        "Right" => 106,
        "Down" => 108,
        _ => panic!("the virtual keyboard has no key `{name}`"),
    }
}

struct NoEvents;

delegate_noop!(NoEvents: ignore WlSeat);
delegate_noop!(NoEvents: ZwpVirtualKeyboardManagerV1);
delegate_noop!(NoEvents: ZwpVirtualKeyboardV1);

impl Dispatch<WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

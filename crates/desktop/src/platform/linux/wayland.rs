//! Wayland: keeps the screen awake.

use std::{
    cell::OnceCell,
    mem,
    process::{ChildStdin, Command, Stdio},
    sync::Arc,
    thread,
};

use wayland_backend::client::{Backend, ObjectId};
use wayland_client::{
    Connection, Dispatch, EventQueue, Proxy, QueueHandle, delegate_noop,
    globals::{GlobalListContents, registry_queue_init},
    protocol::{
        wl_registry::{self, WlRegistry},
        wl_surface::WlSurface,
    },
};
use wayland_protocols::wp::idle_inhibit::zv1::client::{
    zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1, zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1,
};
use winit::{
    raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle},
    window::Window,
};

pub struct Wayland {
    is_awake: bool,
    /// Looked for when first needed. It holds `None` if the compositor lacks the protocol.
    protocol: OnceCell<Option<IdleInhibit>>,
    gnome_inhibitor: Option<ChildStdin>,
    /// Last, so that its surface and connection outlive `protocol`.
    window: Arc<Window>,
}

impl Wayland {
    pub fn new(window: Arc<Window>) -> Self {
        Self { is_awake: false, protocol: OnceCell::new(), gnome_inhibitor: None, window }
    }

    pub fn keep_awake(&mut self, awake: bool) {
        if mem::replace(&mut self.is_awake, awake) == awake {
            return;
        }
        self.protocol.get_or_init(|| self.bind());
        match self.protocol.get_mut() {
            Some(Some(protocol)) => protocol.set(awake),
            _ => self.gnome_inhibitor = awake.then(inhibit_gnome).flatten(),
        }
    }

    #[allow(unsafe_code, reason = "winit shares its connection only as pointers")]
    fn bind(&self) -> Option<IdleInhibit> {
        let RawDisplayHandle::Wayland(display) = self.window.display_handle().ok()?.as_raw() else {
            return None;
        };
        let RawWindowHandle::Wayland(window) = self.window.window_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: This is the window's `wl_display`, and the result is dropped before the window.
        let backend = unsafe { Backend::from_foreign_display(display.display.as_ptr().cast()) };
        // SAFETY: This is the window's `wl_surface`, which lives as long as the window.
        let surface =
            unsafe { ObjectId::from_ptr(WlSurface::interface(), window.surface.as_ptr().cast()) };

        let connection = Connection::from_backend(backend);
        let surface = WlSurface::from_id(&connection, surface.ok()?).ok()?;
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        let manager = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        Some(IdleInhibit { inhibitor: None, manager, surface, queue })
    }
}

/// The `idle-inhibit` protocol. Its requests go out when winit next flushes the connection.
struct IdleInhibit {
    inhibitor: Option<ZwpIdleInhibitorV1>,
    manager: ZwpIdleInhibitManagerV1,
    surface: WlSurface,
    queue: EventQueue<NoEvents>,
}

impl IdleInhibit {
    fn set(&mut self, awake: bool) {
        if let Some(inhibitor) = self.inhibitor.take() {
            inhibitor.destroy();
        }
        if awake {
            let queue = self.queue.handle();
            self.inhibitor = Some(self.manager.create_inhibitor(&self.surface, &queue, ()));
        }
    }
}

impl Drop for IdleInhibit {
    fn drop(&mut self) {
        self.set(false);
        self.manager.destroy();
    }
}

struct NoEvents;

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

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

/// Older GNOME lacks the protocol, but has a program that inhibits while a command runs. `cat`
/// runs until the pipe that this gives is closed, so it also ends if the console is killed.
fn inhibit_gnome() -> Option<ChildStdin> {
    let mut child = Command::new("gnome-session-inhibit")
        .args(["--app-id", "dotori", "--reason", "A game is being played"])
        .args(["--inhibit", "idle", "cat"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let pipe = child.stdin.take();
    thread::spawn(move || child.wait());
    pipe
}

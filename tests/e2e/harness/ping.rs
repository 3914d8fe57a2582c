//! The ping with which window managers ask whether a program is keeping up with its events.

use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xproto::{ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask},
    },
};

use super::eventually;

/// Waits until the owner of `window` has handled every event that it has been sent so far.
#[track_caller]
pub fn ping(display: &str, window: u32) {
    let (server, screen) = x11rb::connect(Some(display)).unwrap();
    let atom = |name: &[u8]| server.intern_atom(false, name).unwrap().reply().unwrap().atom;
    let question = [atom(b"_NET_WM_PING"), x11rb::CURRENT_TIME, window, 0, 0];
    let message = ClientMessageEvent::new(32, window, atom(b"WM_PROTOCOLS"), question);

    // The answer is the same message, sent to the root window.
    let listen = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    server.change_window_attributes(server.setup().roots[screen].root, &listen).unwrap();
    server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    eventually(|| {
        while let Some(event) = server.poll_for_event().unwrap() {
            if matches!(event, Event::ClientMessage(answer) if answer.data.as_data32() == question)
            {
                return Ok(());
            }
        }
        Err("the window does not answer a ping".into())
    });
}

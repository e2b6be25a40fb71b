//! One WebSocket to the server.

use gloo_events::EventListener;
use spades_ui::absolute;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WebSocket};

pub(super) enum Heard {
    Opened,
    Text(String),
    Closed,
}

/// Dropping it closes the socket, and nothing more is heard from it.
pub(super) struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Socket {
    pub(super) fn open(hear: impl Fn(Heard) + Copy + 'static) -> Option<Socket> {
        let socket = WebSocket::new(&absolute("api/table").replacen("http", "ws", 1)).ok()?;
        let text = |event: &Event| event.unchecked_ref::<MessageEvent>().data().as_string();
        let _listeners = [
            EventListener::new(&socket, "open", move |_| hear(Heard::Opened)),
            EventListener::new(&socket, "close", move |_| hear(Heard::Closed)),
            EventListener::new(&socket, "message", move |event| {
                hear(Heard::Text(text(event).unwrap_or_default()))
            }),
        ];
        Some(Socket { socket, _listeners })
    }

    pub(super) fn is_open(&self) -> bool {
        self.socket.ready_state() == WebSocket::OPEN
    }

    /// What is lost here is noticed by the silence that follows.
    pub(super) fn send(&self, text: &str) {
        _ = self.socket.send_with_str(text);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        _ = self.socket.close();
    }
}

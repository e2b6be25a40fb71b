//! One WebSocket to the server.

use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WebSocket};

use super::venue::beside_page;

pub(super) enum Heard {
    Opened,
    Text(String),
    Closed,
}

/// Dropping it closes the socket, and nothing more is heard from it.
pub(super) struct Line {
    socket: WebSocket,
    listener: Closure<dyn Fn(Event)>,
}

impl Line {
    pub(super) fn open(hear: impl Fn(Heard) + 'static) -> Option<Line> {
        let socket = WebSocket::new(&beside_page("api/table").replacen("http", "ws", 1)).ok()?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            hear(match event.type_().as_str() {
                "open" => Heard::Opened,
                "close" => Heard::Closed,
                _ => Heard::Text(
                    event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default(),
                ),
            });
        });
        let line = Line { socket, listener };
        line.listen(Some(line.listener.as_ref().unchecked_ref()));
        Some(line)
    }

    fn listen(&self, listener: Option<&js_sys::Function>) {
        self.socket.set_onopen(listener);
        self.socket.set_onmessage(listener);
        self.socket.set_onclose(listener);
    }

    pub(super) fn is_open(&self) -> bool {
        self.socket.ready_state() == WebSocket::OPEN
    }

    /// What is lost here is noticed by the silence that follows.
    pub(super) fn send(&self, text: &str) {
        _ = self.socket.send_with_str(text);
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.listen(None);
        _ = self.socket.close();
    }
}

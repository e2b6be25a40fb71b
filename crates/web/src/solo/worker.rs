//! The Web Worker that runs a solo match.

use leptos::prelude::document;
use spades_table::{Command, Reply};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WorkerOptions, WorkerType};

/// Dropping it ends the worker, and nothing more is heard from it.
pub(super) struct Worker {
    worker: web_sys::Worker,
    _listener: Closure<dyn Fn(Event)>,
}

impl Worker {
    /// `hear` gets each reply, or `None` if the worker has crashed or could not be loaded.
    pub(super) fn spawn(hear: impl Fn(Option<Reply>) + 'static) -> Option<Worker> {
        let url = document()
            .query_selector("meta[name=spades-worker]")
            .ok()??
            .get_attribute("content")?;
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options(&url, &options).ok()?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            event.prevent_default();
            let text =
                event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string());
            hear(text.and_then(|text| serde_json::from_str(&text).ok()));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Worker { worker, _listener: listener })
    }

    pub(super) fn send(&self, command: &Command) {
        let text = serde_json::to_string(command).expect("a command is plain JSON");
        _ = self.worker.post_message(&text.into());
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

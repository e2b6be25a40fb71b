//! The Web Worker, which hosts a solo match and answers for the coach. Messages are JSON text.

use std::collections::VecDeque;

use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use spades_coach::{Answer, Question};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WorkerOptions, WorkerType};

use crate::page::meta;

/// Dropping it ends the worker, and nothing more is heard from it.
pub struct Worker {
    worker: web_sys::Worker,
    _listener: Closure<dyn Fn(Event)>,
}

impl Worker {
    /// `hear` gets each reply, or `None` if the worker has crashed or could not be loaded.
    pub fn spawn<R: DeserializeOwned>(hear: impl Fn(Option<R>) + 'static) -> Option<Worker> {
        let worker = started_early().or_else(start)?;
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

    pub fn send(&self, message: &impl Serialize) {
        let text = serde_json::to_string(message).expect("a message is plain JSON");
        _ = self.worker.post_message(&text.into());
    }
}

/// The page's first script starts one, so that it loads beside the page's own wasm.
fn started_early() -> Option<web_sys::Worker> {
    let worker = js_sys::Reflect::get(&window(), &"spadesWorker".into()).ok()?.dyn_into().ok()?;
    _ = js_sys::Reflect::delete_property(&window(), &"spadesWorker".into());
    Some(worker)
}

fn start() -> Option<web_sys::Worker> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    web_sys::Worker::new_with_options(&meta("spades-worker"), &options).ok()
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

type Listener = Box<dyn FnOnce(Option<Answer>)>;

/// A worker of its own for the coach's questions. It starts at the first, and ends with its view.
#[derive(Clone, Copy, Default)]
pub struct Helper {
    worker: StoredValue<Option<Worker>, LocalStorage>,
    listeners: StoredValue<VecDeque<Listener>, LocalStorage>,
}

impl Helper {
    /// `hear` gets the answer, or `None` if the worker has failed.
    pub fn ask(self, question: &Question, hear: impl FnOnce(Option<Answer>) + 'static) {
        self.listeners.write_value().push_back(Box::new(hear));
        if self.worker.read_value().is_none() {
            self.worker.set_value(Worker::spawn(move |answer| self.hear(answer)));
        }
        let sent = self.worker.read_value().as_ref().map(|worker| worker.send(question));
        if sent.is_none() {
            self.hear(None);
        }
    }

    pub fn is_busy(self) -> bool {
        !self.listeners.read_value().is_empty()
    }

    /// Stops the work at once. The open questions get no answer.
    pub fn cancel(self) {
        self.worker.set_value(None);
        self.listeners.write_value().clear();
    }

    fn hear(self, answer: Option<Answer>) {
        if answer.is_some() {
            let listener = self.listeners.write_value().pop_front();
            return listener.map_or((), |listener| listener(answer));
        }
        let listeners = std::mem::take(&mut *self.listeners.write_value());
        self.cancel();
        listeners.into_iter().for_each(|listener| listener(None));
    }
}

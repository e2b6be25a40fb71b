//! The solo host: a table and its bots in a Web Worker, so that thinking never stalls the page.
//! It stores nothing. The page saves each record, and restarts a crashed worker from the last.

mod bench;
mod coach;
mod later;
mod network;
mod scope;
mod solo;

use std::cell::RefCell;
use std::rc::Rc;

use spades_table::Command;
use wasm_bindgen::prelude::*;

use crate::solo::{Output, Solo};

#[wasm_bindgen(start)]
fn start() {
    let solo = Rc::new(RefCell::new(Solo::new(scope::entropy)));
    scope::on_message(move |text| {
        let Some(command) = Command::from_json(&text) else { return later::handle(text) };
        let outputs = solo.borrow_mut().command(scope::now(), command);
        carry_out(&solo, outputs);
    });
}

fn carry_out(solo: &Rc<RefCell<Solo>>, outputs: Vec<Output>) {
    for output in outputs {
        let solo = Rc::clone(solo);
        match output {
            Output::Reply(reply) => {
                scope::post(&reply.to_json());
                network::fetch(|| {});
            }
            // Thinking waits its turn in the event loop, so that commands get in between bots.
            Output::Later { at, job } => scope::call_at(at, move || {
                let outputs = solo.borrow_mut().run(scope::now, job);
                carry_out(&solo, outputs);
            }),
        }
    }
}

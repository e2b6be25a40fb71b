//! Leptos never takes a dropped view off the signals that it read. A signal that lasts for many
//! hands would keep a little of every card ever shown, and walk them all at each change.

use std::cell::RefCell;

use leptos::prelude::{ReadUntracked, RwSignal, Set};
use leptos::reactive::graph::{AnySource, AnySubscriber, Observer, Source, ToAnySource};

thread_local! {
    static READS: RefCell<Vec<(AnySource, AnySubscriber)>> = RefCell::default();
}

/// Read through this any signal or memo that outlives the views that read it.
pub fn lasting<S: ToAnySource>(source: &S) -> &S {
    if let Some(reader) = Observer::get() {
        note(source.to_any_source(), reader);
    }
    source
}

fn note(source: AnySource, reader: AnySubscriber) {
    let read = (source, reader);
    READS.with_borrow_mut(|reads| {
        if !reads.contains(&read) {
            let dropped = reads.extract_if(.., |(_, reader)| reader.1.strong_count() == 0);
            dropped.for_each(|(source, reader)| source.remove_subscriber(&reader));
            reads.push(read);
        }
    });
}

/// Sets a signal only if that changes it, so that nothing is redrawn for no reason.
pub fn set_if_new<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}

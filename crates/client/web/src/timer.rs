//! A timeout that can be started again.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

/// It owns its callback, which a cancelled `set_timeout` would leak.
#[derive(Clone, Copy)]
pub(crate) struct Timer(StoredValue<Option<(i32, Callback)>, LocalStorage>);

type Callback = Closure<dyn FnMut()>;

impl Default for Timer {
    fn default() -> Timer {
        Timer(StoredValue::new_local(None))
    }
}

impl Timer {
    /// Runs `then` after `delay`, in place of anything this timer was waiting to run.
    pub(crate) fn start(self, delay: Duration, then: impl FnMut() + 'static) {
        self.schedule(delay, Closure::wrap(Box::new(then) as Box<dyn FnMut()>));
    }

    fn schedule(self, delay: Duration, callback: Callback) {
        self.stop();
        let (function, ms) = (callback.as_ref().unchecked_ref(), delay.as_millis() as i32);
        if let Ok(handle) =
            window().set_timeout_with_callback_and_timeout_and_arguments_0(function, ms)
        {
            self.0.set_value(Some((handle, callback)));
        }
    }

    pub(crate) fn stop(self) {
        if let Some((handle, _)) = self.0.write_value().take() {
            window().clear_timeout_with_handle(handle);
        }
    }
}

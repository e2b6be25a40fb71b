//! IndexedDB, as shelves of text under text keys. Local storage would be full after a few hundred
//! matches.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

const NAME: &str = "spades";
/// Goes up with each new [`Shelf`].
const VERSION: u32 = 1;

/// One object store. Every value is JSON with a `version`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Matches,
    /// A few numbers for each match, so that lists and charts need not read the records.
    Summaries,
    /// The coach's verdicts on each hand, which can always be worked out again.
    Reviews,
    /// The points lost in each reviewed hand.
    Losses,
    Practice,
}

impl Shelf {
    const ALL: [Shelf; 5] =
        [Shelf::Matches, Shelf::Summaries, Shelf::Reviews, Shelf::Losses, Shelf::Practice];

    fn name(self) -> &'static str {
        ["matches", "summaries", "reviews", "losses", "practice"][self as usize]
    }
}

/// Text to put on a shelf, or with `None`, a key to take off it.
#[derive(Clone, Debug)]
pub struct Change {
    pub shelf: Shelf,
    pub key: String,
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DatabaseError {
    #[error("this browser's storage is full")]
    Full,
    #[error("it was saved by a newer version of Spades")]
    Newer,
    #[error("this browser is blocking its database")]
    Blocked,
}

impl From<JsValue> for DatabaseError {
    fn from(error: JsValue) -> DatabaseError {
        match error.dyn_ref::<web_sys::DomException>().map(web_sys::DomException::name).as_deref() {
            Some("QuotaExceededError") => DatabaseError::Full,
            Some("VersionError") => DatabaseError::Newer,
            _ => DatabaseError::Blocked,
        }
    }
}

/// An open connection. Dropping it lets a newer page upgrade the database.
pub struct Database(Connection);

impl Database {
    pub async fn open() -> Result<Database, DatabaseError> {
        let request = open(NAME, VERSION)?;
        let opening = request.clone();
        let upgrade = Closure::<dyn FnMut()>::new(move || {
            let connection: Connection = opening.result().unchecked_into();
            for shelf in Shelf::ALL {
                // Refused for a shelf that an earlier version made.
                _ = connection.create_store(shelf.name());
            }
        });
        request.set_onupgradeneeded(upgrade.as_ref());
        Ok(Database(answer(request).await?.unchecked_into()))
    }

    pub async fn get(&self, shelf: Shelf, key: &str) -> Result<Option<String>, DatabaseError> {
        Ok(answer(self.store(shelf)?.get(key)?).await?.as_string())
    }

    /// In the order of their keys.
    pub async fn all(&self, shelf: Shelf) -> Result<Vec<String>, DatabaseError> {
        let texts: Array = answer(self.store(shelf)?.get_all()?).await?.unchecked_into();
        Ok(texts.iter().filter_map(|text| text.as_string()).collect())
    }

    /// Makes every change, or none.
    pub async fn write(&self, changes: &[Change]) -> Result<(), DatabaseError> {
        let names: Array = Shelf::ALL.iter().map(|shelf| JsValue::from(shelf.name())).collect();
        let transaction = self.0.transaction(&names, "readwrite")?;
        let made = changes.iter().try_for_each(|Change { shelf, key, text }| {
            let store = transaction.store(shelf.name())?;
            text.as_ref().map_or_else(|| store.delete(key), |text| store.put(text, key))
        });
        made.inspect_err(|_| _ = transaction.abort())?;
        let ended = Promise::new(&mut |resolve, reject| {
            transaction.set_oncomplete(&resolve);
            transaction.set_onabort(&reject);
        });
        JsFuture::from(ended).await.map(drop).map_err(|_| transaction.error().into())
    }

    fn store(&self, shelf: Shelf) -> Result<Store, JsValue> {
        self.0.transaction(&shelf.name().into(), "readonly")?.store(shelf.name())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.0.close();
    }
}

async fn answer(request: Request) -> Result<JsValue, JsValue> {
    let ended = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(&resolve);
        request.set_onerror(&reject);
    });
    JsFuture::from(ended).await.map(|_| request.result()).map_err(|_| request.error())
}

// Just the calls in use. A library for the whole interface would weigh on the table's download.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = indexedDB)]
    fn open(name: &str, version: u32) -> Result<Request, JsValue>;

    #[derive(Clone)]
    type Request;
    #[wasm_bindgen(method, getter)]
    fn result(this: &Request) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn error(this: &Request) -> JsValue;
    #[wasm_bindgen(method, setter)]
    fn set_onsuccess(this: &Request, call: &Function);
    #[wasm_bindgen(method, setter)]
    fn set_onerror(this: &Request, call: &Function);
    #[wasm_bindgen(method, setter)]
    fn set_onupgradeneeded(this: &Request, call: &JsValue);

    type Connection;
    #[wasm_bindgen(method, catch, js_name = createObjectStore)]
    fn create_store(this: &Connection, name: &str) -> Result<Store, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn transaction(this: &Connection, names: &JsValue, mode: &str) -> Result<Transaction, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &Connection);

    type Transaction;
    #[wasm_bindgen(method, catch, js_name = objectStore)]
    fn store(this: &Transaction, name: &str) -> Result<Store, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn abort(this: &Transaction) -> Result<(), JsValue>;
    #[wasm_bindgen(method, getter)]
    fn error(this: &Transaction) -> JsValue;
    #[wasm_bindgen(method, setter)]
    fn set_oncomplete(this: &Transaction, call: &Function);
    #[wasm_bindgen(method, setter)]
    fn set_onabort(this: &Transaction, call: &Function);

    type Store;
    #[wasm_bindgen(method, catch)]
    fn get(this: &Store, key: &str) -> Result<Request, JsValue>;
    #[wasm_bindgen(method, catch, js_name = getAll)]
    fn get_all(this: &Store) -> Result<Request, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn put(this: &Store, text: &str, key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn delete(this: &Store, key: &str) -> Result<(), JsValue>;
}

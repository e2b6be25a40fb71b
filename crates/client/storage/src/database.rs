//! IndexedDB, as stores of versioned JSON under text keys. Local storage would be full after a few
//! hundred matches.

use idb::{TransactionMode, builder::ObjectStoreBuilder};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::DomException;

use crate::browser::warn;
use crate::error::{StorageError, Unreadable};
use crate::slot::{decode, encode};

const NAME: &str = "spades";
/// Goes up with each new store.
const VERSION: u32 = 1;

const STORES: [&str; 5] = ["matches", "summaries", "reviews", "losses", "practice"];

/// What one store holds.
pub(crate) trait Stored: Serialize + DeserializeOwned {
    const STORE: &str;
    const VERSION: u32;

    fn key(&self) -> &str;

    fn put(&self) -> Change {
        Change { text: Some(encode(self, Self::VERSION)), ..Self::delete(self.key()) }
    }

    fn delete(key: &str) -> Change {
        Change { store: Self::STORE, key: key.into(), text: None }
    }
}

/// Gives a type its store, the field that is its key, and its version.
macro_rules! stored {
    ($type:ty, $store:literal, $key:ident, $version:literal) => {
        impl $crate::database::Stored for $type {
            const STORE: &str = $store;
            const VERSION: u32 = $version;

            fn key(&self) -> &str {
                &self.$key
            }
        }
    };
}
pub(crate) use stored;

/// Text to put in a store, or with `None`, a key to take out of it.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    store: &'static str,
    key: String,
    text: Option<String>,
}

impl From<idb::Error> for StorageError {
    fn from(error: idb::Error) -> StorageError {
        let exception = match &error {
            idb::Error::DomException(exception) => Some(exception),
            idb::Error::UpdateFailed(thrown) => thrown.dyn_ref(),
            _ => None,
        };
        match exception.map(DomException::name).as_deref() {
            Some("QuotaExceededError") => StorageError::Full,
            Some("VersionError") => Unreadable::Newer.into(),
            _ => StorageError::Blocked,
        }
    }
}

/// An open connection. Dropping it lets a newer page upgrade the database.
pub(crate) struct Database(idb::Database);

impl Database {
    pub(crate) async fn open() -> Result<Database, StorageError> {
        let stores = STORES.into_iter().map(ObjectStoreBuilder::new);
        let builder = idb::Database::builder(NAME).version(VERSION);
        Ok(Database(stores.fold(builder, |all, store| all.add_object_store(store)).build().await?))
    }

    pub(crate) async fn get<T: Stored>(&self, key: &str) -> Result<Option<T>, StorageError> {
        let text = self.store(T::STORE)?.get(JsValue::from(key))?.await?;
        Ok(text
            .and_then(|text| text.as_string())
            .map(|text| decode(&text, T::VERSION))
            .transpose()?)
    }

    /// What cannot be read stays there, and the player is told.
    pub(crate) async fn all<T: Stored>(&self) -> Result<Vec<T>, StorageError> {
        let texts = self.store(T::STORE)?.get_all(None, None)?.await?;
        let items: Vec<T> =
            texts.iter().filter_map(|text| decode(&text.as_string()?, T::VERSION).ok()).collect();
        if items.len() < texts.len() {
            let count = texts.len() - items.len();
            warn(format!(
                "{count} of your saved items could not be read: they are damaged, or from a newer version. They have been left untouched."
            ));
        }
        Ok(items)
    }

    /// Makes every change, or none.
    pub(crate) async fn write(&self, changes: &[Change]) -> Result<(), StorageError> {
        let transaction = self.0.transaction(&STORES, TransactionMode::ReadWrite)?;
        let made = changes.iter().try_for_each(|Change { store, key, text }| {
            let (store, key) = (transaction.object_store(store)?, JsValue::from(key));
            match text {
                Some(text) => store.put(&text.into(), Some(&key)).map(drop),
                None => store.delete(key).map(drop),
            }
        });
        if let Err(why) = made {
            _ = transaction.abort();
            return Err(why.into());
        }
        // A browser that is out of room aborts the transaction with no request at fault.
        if transaction.await?.is_committed() { Ok(()) } else { Err(StorageError::Full) }
    }

    fn store(&self, name: &str) -> Result<idb::ObjectStore, idb::Error> {
        self.0.transaction(&[name], TransactionMode::ReadOnly)?.object_store(name)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.0.close();
    }
}

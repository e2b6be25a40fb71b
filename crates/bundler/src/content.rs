//! The pages that need no wasm.

pub(crate) struct Page {
    pub(crate) path: &'static str,
    pub(crate) title: &'static str,
    pub(crate) description: &'static str,
    pub(crate) body: String,
}

pub(crate) fn pages() -> Vec<Page> {
    Vec::new()
}

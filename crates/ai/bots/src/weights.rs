//! The network that `expert` plays with.

use std::sync::Arc;

use spades_net::Network;

/// A browser fetches the file instead, so that the first deal does not wait for it.
#[cfg(target_arch = "wasm32")]
pub fn built_in_network() -> Option<Arc<Network>> {
    None
}

/// The committed weights. `None` only in wasm.
#[cfg(not(target_arch = "wasm32"))]
pub fn built_in_network() -> Option<Arc<Network>> {
    static NETWORK: std::sync::LazyLock<Arc<Network>> = std::sync::LazyLock::new(|| {
        let network = Network::from_bytes(include_bytes!("../network.bin"));
        Arc::new(network.expect("the committed network is whole"))
    });
    Some(Arc::clone(&NETWORK))
}

//! The app's icon: an ivory spade inlaid with gold, on felt.

use crate::palette::{FELT, GOLD, IVORY};
use crate::suit::Suit;
use crate::svg::{fill, group, line};

/// A file for the root of the site.
pub struct Icon {
    /// The file's name.
    pub path: &'static str,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

/// The favicon, and the PNG files that installing needs. `icons/render.sh` draws those from it.
pub fn icons() -> Vec<Icon> {
    let icon = |path, bytes: &[u8]| Icon { path, bytes: bytes.to_vec() };
    vec![
        icon("favicon.svg", favicon().as_bytes()),
        icon("icon-192.png", include_bytes!("../icons/icon-192.png")),
        icon("icon-512.png", include_bytes!("../icons/icon-512.png")),
        icon("icon-maskable-512.png", include_bytes!("../icons/icon-maskable-512.png")),
        icon("apple-touch-icon.png", include_bytes!("../icons/apple-touch-icon.png")),
    ]
}

fn favicon() -> String {
    let spade = [
        fill(Suit::Spades.outline(), IVORY),
        line(
            "M0-35C11-21 36-9 36 11C36 28 12 28 0 7C-12 28-36 28-36 11C-36-9-11-21 0-35Z",
            GOLD,
            3.5,
        ),
    ];
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-linejoin="round"><rect width="100" height="100" rx="22" fill="{FELT}"/>{}</svg>"#,
        group("translate(50 49)scale(.72)", &spade)
    )
}

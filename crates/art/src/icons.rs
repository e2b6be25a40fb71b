//! The app's icon: a gold-rimmed ivory spade on felt.

use crate::palette::{FELT, GOLD, IVORY};
use crate::suit::Suit;
use crate::svg::{fill, group, outlined};

/// A file for the root of the site.
pub struct Icon {
    /// The file's name.
    pub path: &'static str,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

/// The favicon, and the PNG files that installing needs. `icons/render.sh` draws those from it.
pub fn icons() -> Vec<Icon> {
    let icon = |path, bytes: &[u8]| Icon {
        path,
        bytes: bytes.to_vec(),
    };
    vec![
        icon("favicon.svg", favicon().as_bytes()),
        icon("icon-192.png", include_bytes!("../icons/icon-192.png")),
        icon("icon-512.png", include_bytes!("../icons/icon-512.png")),
        icon(
            "icon-maskable-512.png",
            include_bytes!("../icons/icon-maskable-512.png"),
        ),
        icon(
            "apple-touch-icon.png",
            include_bytes!("../icons/apple-touch-icon.png"),
        ),
    ]
}

fn favicon() -> String {
    let spade = [
        outlined(Suit::Spades.outline(), IVORY, GOLD, 4.5),
        fill("M0-21Q5-10 13-1Q5 7 0 17Q-5 7-13-1Q-5-10 0-21Z", GOLD),
    ];
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-linejoin="round"><rect width="100" height="100" rx="22" fill="{FELT}"/>{}</svg>"#,
        group("translate(50 49)scale(.7)", &spade)
    )
}

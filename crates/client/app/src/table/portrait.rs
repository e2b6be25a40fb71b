//! The players' faces.

use leptos::prelude::*;

/// One character: colours, and the shapes drawn behind and over the face.
struct Look {
    ground: &'static str,
    skin: &'static str,
    hair: &'static str,
    shirt: &'static str,
    behind: &'static str,
    over: &'static str,
}

const BOTS: [Look; 6] = [
    // Grey hair and a bow tie.
    Look {
        ground: "#b9c98a",
        skin: "#e8b48f",
        hair: "#e9e6df",
        shirt: "#3d4a63",
        behind: r#"<circle cx="20" cy="25" r="5"/><circle cx="44" cy="25" r="5"/>"#,
        over: r##"<path d="M32 35q-6-2-9 4 6 1 9-1 3 2 9 1-3-6-9-4"/><path fill="#c8202b" d="M25 50v8l14-8v8z"/>"##,
    },
    // A copper bob and freckles.
    Look {
        ground: "#8fc6cf",
        skin: "#f6cfae",
        hair: "#b8482a",
        shirt: "#27505e",
        behind: r#"<path d="M15 30C14 4 50 4 49 30l1 14q-18 7-36 0z"/>"#,
        over: r##"<path d="M18 29C16 8 48 8 46 29q-5-3-8-10-7 8-20 10"/><path stroke="#c9825a" stroke-width="1.1" stroke-linecap="round" d="M23 35h0m2.5 1h0m13 0h0m2.5-1h0"/>"##,
    },
    // A flat cap, round glasses and a beard.
    Look {
        ground: "#f0c56c",
        skin: "#a56a43",
        hair: "#2b211e",
        shirt: "#7c2f35",
        behind: r#"<path d="M18.5 24h27v12C45 53 19 53 18.5 36z"/>"#,
        over: r##"<path d="M19 33q2 7 6 9 7 4 14 0 4-2 6-9c1 20-27 20-26 0"/><path fill="#3f5a52" d="M17 23C14 6 50 6 47 23z"/><path fill="#2a403a" d="M16 24q16-9 32 0-16-2-32 0"/><g fill="none" stroke="#fff3d6" stroke-width="1.2"><circle cx="26.5" cy="30.5" r="4.3"/><circle cx="37.5" cy="30.5" r="4.3"/><path d="M31 30h2"/></g>"##,
    },
    // A crown of curls and gold hoops.
    Look {
        ground: "#e79a86",
        skin: "#8a5436",
        hair: "#211a1c",
        shirt: "#f3e7c9",
        behind: r#"<circle cx="32" cy="15" r="11"/><circle cx="21" cy="19" r="9"/><circle cx="43" cy="19" r="9"/><circle cx="17" cy="28" r="6.5"/><circle cx="47" cy="28" r="6.5"/>"#,
        over: r##"<path d="M18 27C17 9 47 9 46 27 40 17 24 17 18 27"/><path fill="none" stroke="#f0c56c" stroke-width="2.6" d="M19 22C24 13 40 13 45 22"/><g fill="none" stroke="#ffd978" stroke-width="1.4"><circle cx="18.5" cy="38" r="3.2"/><circle cx="45.5" cy="38" r="3.2"/></g>"##,
    },
    // A top knot and a scarf.
    Look {
        ground: "#b7a6dc",
        skin: "#e9bd92",
        hair: "#23242e",
        shirt: "#37306b",
        behind: r#"<circle cx="32" cy="10" r="6.5"/>"#,
        over: r##"<path d="M18 31C13 7 51 7 46 31q-4-8-14-11-10 3-14 11"/><path fill="#f0c56c" d="M23 47q9 5 18 0l2 5q-11 7-22 0z"/>"##,
    },
    // A knitted hat.
    Look {
        ground: "#9fd0a8",
        skin: "#c98d5f",
        hair: "#4a2f20",
        shirt: "#2f4f7c",
        behind: r#"<path d="M17 22h30l1 16H16z"/>"#,
        over: r##"<path fill="#d9663a" d="M18 21C18 2 46 2 46 21z"/><rect fill="#b94d27" x="16.5" y="18" width="31" height="7" rx="3"/>"##,
    },
];

const PEOPLE: [Look; 8] = [
    // A head wrap and a gold stud.
    Look {
        ground: "#f2c98a",
        skin: "#6f4128",
        hair: "#1f7a6d",
        shirt: "#b5283a",
        behind: r#"<circle cx="38" cy="9" r="7"/><circle cx="27" cy="10" r="6"/>"#,
        over: r##"<path d="M18 28C14 6 50 6 46 28 40 19 24 19 18 28"/><path fill="none" stroke="#f0c56c" stroke-width="1.6" d="M20 22q10-9 21-8"/><g fill="#ffd978"><circle cx="18.5" cy="36" r="1.7"/><circle cx="45.5" cy="36" r="1.7"/></g>"##,
    },
    // A flat top and a moustache.
    Look {
        ground: "#a9c8e8",
        skin: "#7b4a2e",
        hair: "#1c1718",
        shirt: "#e3b23f",
        behind: "",
        over: r#"<path d="M18.5 28 18 10q14-4 28 0l-.5 18-3-8h-21zM26 38q6-4 12 0z"/>"#,
    },
    // Long braids.
    Look {
        ground: "#e8a9bd",
        skin: "#9a5f3c",
        hair: "#251a1a",
        shirt: "#37306b",
        behind: r#"<path d="M15 30C13 3 51 3 49 30l2 26H13z"/>"#,
        over: r##"<path d="M18 31C15 7 49 7 46 31q-3-10-14-14-11 4-14 14"/><path stroke="#f0c56c" stroke-width="2.4" d="M14 44h4m-3 6h4m27-6h4m-5 6h4"/>"##,
    },
    // A hat with a band.
    Look {
        ground: "#c9b7e6",
        skin: "#5f3822",
        hair: "#d9d5cc",
        shirt: "#f3e7c9",
        behind: "",
        over: r##"<path d="M28 43h8q-4 7-8 0"/><path fill="#2c2f38" d="M20 19 22 6q10 3 20 0l2 13 9 2q-21 7-42 0z"/><path fill="#b5283a" d="M20.6 15h22.8l.6 4H20z"/>"##,
    },
    // Silver curls, glasses and pearls.
    Look {
        ground: "#9fd0c4",
        skin: "#b27a50",
        hair: "#e9e6df",
        shirt: "#6b2f6b",
        behind: r#"<circle cx="32" cy="15" r="9"/><circle cx="22" cy="19" r="8"/><circle cx="42" cy="19" r="8"/>"#,
        over: r##"<path d="M18 26C18 9 46 9 46 26 40 18 24 18 18 26"/><g fill="none"><path stroke="#7c1c2e" stroke-width="1.2" d="M22 27h8v7h-7zm20 0h-8v7h7zm-12 3h4"/><path stroke="#fff" stroke-width="2.6" stroke-linecap="round" stroke-dasharray="0 3.3" d="M24 51q8 9 16 0"/></g>"##,
    },
    // A baseball cap.
    Look {
        ground: "#f0a97a",
        skin: "#f1c6a0",
        hair: "#7a5230",
        shirt: "#2c7a58",
        behind: r#"<path d="M17.5 22h29v9h-29z"/>"#,
        over: r##"<path fill="#27508c" d="M18 23C17 4 47 4 46 23z"/><path fill="#1b3a6e" d="M18 21h28l9 4H18z"/>"##,
    },
    // A headscarf.
    Look {
        ground: "#d6dd9a",
        skin: "#d49a6c",
        hair: "#8c3b63",
        shirt: "#8c3b63",
        behind: r#"<path d="M14 32C12 1 52 1 50 32l-3 22H17z"/>"#,
        over: r#"<path fill-rule="evenodd" d="M15 32C14 5 50 5 49 32L43 56H21zm5-1c0 20 24 20 24 0C44 15 20 15 20 31"/>"#,
    },
    // Long fair hair.
    Look {
        ground: "#8fb0d9",
        skin: "#f8d6ba",
        hair: "#d9a94a",
        shirt: "#3a3f47",
        behind: r#"<path d="M15 30C14 4 50 4 49 30l3 22H12z"/>"#,
        over: r#"<path d="M18 32C13 6 51 6 46 30q-11-3-18-12-3 9-10 14"/>"#,
    },
];

/// The regulars keep their faces in any seat.
pub(crate) fn bots_portrait(name: &str, seat: usize) -> String {
    let regular =
        ["Morgan", "Riley", "Sam", "Jordan", "Casey"].iter().position(|&each| each == name);
    draw(&BOTS[regular.unwrap_or(BOTS.len() - 1 - seat)])
}

/// `None` past the last. A number is stored, so each keeps its face.
pub(crate) fn persons_portrait(number: u8) -> Option<String> {
    PEOPLE.get(usize::from(number)).map(draw)
}

/// A picture in its round frame, under an initial if there is one.
pub(crate) fn framed(picture: &str, initial: Option<char>) -> AnyView {
    let svg = format!(r#"<svg viewBox="0 0 64 64" aria-hidden="true">{picture}</svg>"#);
    view! { <span class="portrait" inner_html=svg data-initial=initial.map(String::from)></span> }
        .into_any()
}

/// The inside of a 64-unit SVG.
fn draw(Look { ground, skin, hair, shirt, behind, over }: &Look) -> String {
    format!(
        r##"<path fill="{ground}" d="M0 0h64v64H0z"/><g fill="{hair}">{behind}</g>
<path fill="{shirt}" d="M8 66c0-22 48-22 48 0z"/>
<g fill="{skin}"><path d="M27 42h10v8q-5 6-10 0z"/><circle cx="19" cy="32" r="2.8"/><circle cx="45" cy="32" r="2.8"/>
<rect x="19" y="14" width="26" height="32" rx="13"/></g>
<path fill="#000" opacity=".14" d="M27 45q5 2 10 0v2q-5 3-10 0zM32 31l2 5h-4z"/>
<g fill="#221a18"><circle cx="26.5" cy="30.5" r="1.6"/><circle cx="37.5" cy="30.5" r="1.6"/></g>
<path fill="#fff" d="M27.5 38.5h9c-1 4.5-8 4.5-9 0"/><g fill="{hair}">{over}</g>"##
    )
}

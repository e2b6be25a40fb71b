//! The bots' faces.

/// One character: colours, and the shapes drawn behind and over the face.
struct Look {
    ground: &'static str,
    skin: &'static str,
    hair: &'static str,
    shirt: &'static str,
    behind: &'static str,
    over: &'static str,
}

const LOOKS: [Look; 6] = [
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

/// The inside of a 64-unit SVG that shows a bot. The regulars keep their faces in any seat.
pub(super) fn portrait(name: &str, seat: usize) -> String {
    let regular =
        ["Morgan", "Riley", "Sam", "Jordan", "Casey"].iter().position(|&each| each == name);
    let index = regular.unwrap_or(LOOKS.len() - 1 - seat);
    let Look { ground, skin, hair, shirt, behind, over } = &LOOKS[index];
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

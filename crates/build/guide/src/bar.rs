//! The bar at the top of every page of the site.

/// A link: its address, the attributes that the app finds it by, its words and its icon.
struct Link {
    href: &'static str,
    attributes: &'static str,
    name: &'static str,
    /// A path on a 24-unit grid.
    icon: &'static str,
}

const PLACES: [Link; 4] = [
    Link {
        href: "./",
        attributes: r#"data-place="play""#,
        name: "Play",
        icon: "M12 3c2 4 8 6 8 10.5a4 4 0 0 1-8 1 4 4 0 0 1-8-1C4 9 10 7 12 3M12 15q0 4-2.5 6h5Q12 19 12 15",
    },
    Link {
        href: "friends.html",
        attributes: r#"data-place="friends" aria-label="Play with friends online""#,
        // `head.js` marks the page of a server that has public play.
        name: r#"<span class="if-private">Friends</span><span class="if-public">Online</span>"#,
        icon: "M9 4.5a3.5 3.5 0 1 0 .01 0M2.5 20a6.5 5.5 0 0 1 13 0M16 5a3.3 3.3 0 0 1 0 6.2M18 15q3.5 1.5 3.5 5",
    },
    Link {
        href: "study.html#daily",
        attributes: r#"data-place="learn""#,
        name: "Learn",
        icon: "M12 5 2 9.5 12 14l10-4.5zM6 12v4.5q6 5 12 0V12M22 9.5V15",
    },
    Link {
        href: "study.html",
        attributes: r#"data-place="stats""#,
        name: "Stats",
        icon: "M5 20v-7M12 20V4M19 20V9",
    },
];

/// `rel="external"` tells the app's router to load the page.
const MENU: [Link; 4] = [
    Link {
        href: "pad.html",
        attributes: r#"data-place="pad""#,
        name: "Score pad",
        icon: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    },
    Link {
        href: "guide.html",
        attributes: r#"rel="external""#,
        name: "Guide",
        icon: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13",
    },
    Link {
        href: "faq.html",
        attributes: r#"rel="external""#,
        name: "FAQ",
        icon: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 17v.01",
    },
    Link {
        href: "./#settings",
        attributes: r#"data-place="settings""#,
        name: "Settings",
        icon: "M4 7h9M18 7h2M15.5 4.5a2.5 2.5 0 1 0 .01 0M4 17h2M11 17h9M8.5 14.5a2.5 2.5 0 1 0 .01 0",
    },
];

/// The bar's HTML, with the link to the file named `current` marked as the current page.
///
/// ```
/// let bar = spades_guide::bar("index.html");
/// assert!(bar.contains(r#"href="./" data-place="play" aria-current="page""#));
/// ```
pub fn bar(current: &str) -> String {
    let current = if current == "index.html" { "./" } else { current };
    let link = |class: &str, Link { href, attributes, name, icon: path }| {
        let (mark, icon) = (mark_if(href == current), icon(path));
        format!(r#"<a class="{class}" href="{href}" {attributes}{mark}>{icon}{name}</a>"#)
    };
    // Safari focuses a tapped button only if it has a `tabindex`. Without scripts, focus opens the menu.
    format!(
        r#"<header class="site-bar"><span class="brand" aria-hidden="true">Spades</span><nav aria-label="Site">{places}
<div class="site-menu"><button id="menu-button" class="site-link" type="button" tabindex="0" aria-expanded="false" aria-controls="menu">{icon}Menu</button>
<div id="menu"><div id="screen-menu"></div>{items}<p id="offline" role="status"></p></div></div></nav></header>"#,
        places = PLACES.map(|place| link("site-link", place)).concat(),
        icon = icon("M4 7h16M4 12h16M4 17h16"),
        items = MENU.map(|item| link("item", item)).concat(),
    )
}

/// The attribute of a link that leads to the page it is on.
pub(crate) fn mark_if(current: bool) -> &'static str {
    if current { r#" aria-current="page""# } else { "" }
}

fn icon(path: &str) -> String {
    format!(r#"<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>"#)
}

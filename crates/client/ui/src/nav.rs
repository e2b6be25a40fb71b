//! The way between the site's pages.

use leptos::prelude::*;

use crate::Glyph;

/// The places every menu lists: address, name and icon.
pub const PAGES: &[(&str, &str, Glyph)] = &[
    ("friends.html", "Play with friends", Glyph::People),
    ("study.html#daily", "Daily deal", Glyph::Trophy),
    ("study.html", "History", Glyph::History),
    ("./#stats", "Stats", Glyph::Chart),
    ("./#settings", "Settings", Glyph::Sliders),
    ("pad.html", "Score pad", Glyph::Edit),
    ("guide.html", "Guide", Glyph::Book),
    ("faq.html", "FAQ", Glyph::Help),
];

/// The bar across the top of a page other than the table.
#[component]
pub fn SiteBar(
    /// This page's address in [`PAGES`].
    current: &'static str,
) -> impl IntoView {
    let link = |&(href, name, _): &(&'static str, &'static str, Glyph)| {
        view! { <a href=href aria-current=(href == current).then_some("page")>{name}</a> }
    };
    view! {
        <header class="site-bar">
            <a class="brand" href="./">"Spades"</a>
            <nav aria-label="Site">
                <a href="./">"Play"</a>
                {PAGES.iter().map(link).collect_view()}
            </nav>
        </header>
    }
    .into_any()
}

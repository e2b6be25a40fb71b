//! The three pages, and the frame that they share.

use spades_rules::{Face, Rules};

use crate::bar::{bar, mark_if};
use crate::markdown::Article;
use crate::picture::{Held, fan};

/// A page, for the site to wrap in its shell.
pub struct Page {
    /// The file's name at the root of the site.
    pub path: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// All that goes in `<body>` after the card sprite.
    pub body: String,
}

struct Source {
    path: &'static str,
    /// The words on the page's tab.
    tab: &'static str,
    title: &'static str,
    description: &'static str,
    /// The cards fanned beside the title.
    emblem: &'static str,
    text: &'static str,
}

const SOURCES: [Source; 3] = [
    Source {
        path: "guide.html",
        tab: "Guide",
        title: "How to play Spades",
        description: "The rules in five minutes, a hand from deal to score, and the habits that \
                      make a good partner.",
        emblem: "TD JC QH KS AS",
        text: include_str!("../pages/guide.md"),
    },
    Source {
        path: "variants.html",
        tab: "Variants",
        title: "Spades variants",
        description: "Jokers, house rules and tables of two to six. However your family plays, \
                      you can play it here.",
        emblem: "KS AS 2S LJ BJ",
        text: include_str!("../pages/variants.md"),
    },
    Source {
        path: "faq.html",
        tab: "FAQ",
        title: "Spades questions",
        description: "Short answers on the rules, the score, the bots and your saved games.",
        emblem: "back back back back QS",
        text: include_str!("../pages/faq.md"),
    },
];

/// Every page of the guide.
///
/// # Panics
///
/// If the engine disagrees with a worked example, naming the page and the example.
pub fn pages() -> Vec<Page> {
    SOURCES.iter().map(Source::page).collect()
}

impl Source {
    fn page(&self) -> Page {
        let Source { path, title, description, .. } = *self;
        let Article { contents, html } =
            Article::new(self.text).unwrap_or_else(|error| panic!("{path}: {error}"));
        let tabs = SOURCES.map(|other| {
            format!(r#"<a href="{}"{}>{}</a>"#, other.path, mark_if(other.path == path), other.tab)
        });
        let emblem: Vec<Held> =
            self.emblem.split(' ').map(|name| Held::new(name.parse::<Face>().ok())).collect();
        let body = format!(
            r#"{bar}
<main>
<div class="masthead"><div><h1>{title}</h1><p>{description}</p><a class="btn primary" href="./">Play now</a></div>{emblem}</div>
<nav class="tabs" aria-label="Help pages">{tabs}</nav>
<div class="reading">
<nav class="contents" aria-label="Contents"><p class="eyebrow">On this page</p><ol>{contents}</ol></nav>
<div class="prose">{html}<p class="onward"><a class="btn primary" href="./">Take your seat at the table</a></p></div>
</div>
</main>"#,
            bar = bar(path),
            tabs = tabs.concat(),
            emblem = fan(&Rules::default(), &emblem),
        );
        Page { path, title, description, body }
    }
}

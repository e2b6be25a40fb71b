//! Building the pages has the engine check every worked example.

use spades_guide::{bar, pages};

#[test]
fn every_example_holds_and_every_page_is_illustrated_and_links_to_the_table() {
    for page in pages() {
        assert!(page.body.contains(r#"<div class="baize">"#), "{}", page.path);
        assert!(page.body.contains(r#"href="./""#), "{}", page.path);
    }
}

#[test]
fn no_suit_sign_is_left_for_a_phone_to_show_as_an_emoji() {
    for page in pages() {
        assert!(!page.body.contains(['♠', '♥', '♦', '♣']), "{}", page.path);
    }
}

#[test]
fn every_page_starts_with_the_bar_and_has_a_tab_for_each_page() {
    let pages = pages();
    for page in &pages {
        assert!(page.body.starts_with(&bar(page.path)), "{}", page.path);
        let (_, rest) = page.body.split_once(r#"<nav class="tabs""#).unwrap();
        let (tabs, _) = rest.split_once("</nav>").unwrap();
        assert!(pages.iter().all(|other| tabs.contains(other.path)), "{}", page.path);
        assert!(tabs.contains(&format!(r#""{}" aria-current="page""#, page.path)));
    }
}

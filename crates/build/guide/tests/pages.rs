//! Building the pages has the engine check every worked example.

use spades_guide::pages;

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

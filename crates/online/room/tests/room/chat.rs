//! Typed chat, and its limits.

use spades_room::{ChatLine, News, Objection, Phrase, Request};

use crate::world::{World, rules};

fn say(world: &mut World, page: usize, text: &str) -> Option<Objection> {
    world.ask(page, Request::Chat(text.into()))
}

fn heard(world: &World, page: usize) -> Vec<&str> {
    world.pages[page].client.chat().iter().map(|line| line.text.as_str()).collect()
}

#[test]
fn a_line_reaches_everyone_once_as_plain_text() {
    let mut world = World::playing(rules(|_| ()), 2);
    let watcher = world.join("Watcher");
    assert_eq!(say(&mut world, 1, " <b>nice</b>\n\u{202e}one "), None);
    assert_eq!(say(&mut world, 1, "Good luck"), None);
    let said = News::Said { member: world.me(1).id, phrase: Phrase::GoodLuck };
    assert!(world.pages[0].news.contains(&said));
    world.connect(0);
    let late = world.join("Late");
    for page in [0, 1, watcher, late] {
        assert_eq!(heard(&world, page), ["<b>nice</b> one", "Good luck"]);
    }
}

#[test]
fn length_and_rate_are_limited() {
    let mut world = World::playing(rules(|_| ()), 2);
    assert_eq!(say(&mut world, 0, " \u{200b}"), Some(Objection::EmptyChat));
    assert_eq!(say(&mut world, 0, &"é".repeat(201)), Some(Objection::LongChat(201)));
    let longest = "é".repeat(ChatLine::MAX_CHARS);
    assert_eq!(
        [0; 4].map(|_| say(&mut world, 0, &longest)),
        [None, None, None, Some(Objection::TooSoon)]
    );
    assert_eq!(say(&mut world, 1, "Steady on"), None);
    for number in 0..60 {
        world.wait(2000);
        assert_eq!(
            [0; 2].map(|_| say(&mut world, 0, &number.to_string())),
            [None, Some(Objection::TooSoon)]
        );
    }
    let late = world.join("Late");
    assert_eq!((heard(&world, late).len(), heard(&world, late)[0]), (50, "10"));
}

#[test]
fn watchers_and_a_quiet_table_write_only_between_hands() {
    let mut world = World::playing(rules(|_| ()), 2);
    let watcher = world.join("Watcher");
    assert_eq!(world.ask(1, Request::QuietHands(true)), Some(Objection::NotHost));
    assert_eq!(world.ask(0, Request::QuietHands(true)), None);
    assert_eq!(say(&mut world, watcher, "👍"), Some(Objection::Watching));
    assert_eq!(say(&mut world, 1, "Lead a heart"), Some(Objection::QuietHand));
    assert_eq!(say(&mut world, 1, "Good set"), None);
    world.play_until(|world| world.view(0).turn.is_none());
    assert_eq!((say(&mut world, watcher, "Close!"), say(&mut world, 1, "Phew")), (None, None));
    assert_eq!(heard(&world, 0), ["Good set", "Close!", "Phew"]);
}

#[test]
fn chat_is_never_stored() {
    let mut world = World::playing(rules(|_| ()), 2);
    say(&mut world, 0, "between us");
    world.finish();
    let stored = world.store.rooms.values().next().unwrap();
    let texts =
        Vec::from_iter(stored.hands.iter().chain([&stored.state]).chain(&stored.last_match));
    assert!(texts.len() > 2 && texts.iter().all(|text| !text.contains("between us")));
    world.restart();
    let late = world.join("Late");
    assert_eq!(heard(&world, late), [""; 0]);
}

//! No message makes the reader panic, nor the table or the queue that it then reaches, and whatever
//! a table stores can be taken up again. Each line of the input is one message, from a table's host
//! and its guest by turns. After a blank line they are from two players in Quick play instead.
#![no_main]

use std::{collections::BTreeMap, net::Ipv4Addr};

use spades_room::*;

#[derive(Default)]
struct Rooms(BTreeMap<RoomId, StoredRoom>);

impl Rooms {
    fn get(&mut self, id: RoomId) -> &mut StoredRoom {
        self.0.entry(id).or_insert(StoredRoom { id, ..StoredRoom::default() })
    }
}

impl Store for Rooms {
    type Error = std::convert::Infallible;

    fn commit(&mut self, writes: &[Write]) -> Result<(), Self::Error> {
        for write in writes.iter().cloned() {
            match write {
                Write::State { room, json } => self.get(room).state = json,
                Write::Hand { room, number, json } => {
                    self.get(room).hands.truncate(number);
                    self.get(room).hands.push(json);
                }
                Write::ClearHands { room } => self.get(room).hands.clear(),
                Write::LastMatch { room, json } => self.get(room).last_match = Some(json),
                Write::Delete { room } => _ = self.0.remove(&room),
            }
        }
        Ok(())
    }
}

fn hall() -> Hall {
    Hall::new(None, Limits { tables: 1, ..Limits::default() }, || [0; 32]).with_public_play(true)
}

fn hello(secret: u8, door: Door) -> Request {
    let (secret, name) = (Token::new([secret; 16]), Name::new("Ann").ok());
    Request::Hello(Box::new(Greeting { build: String::new(), secret, name, door }))
}

fn play(doors: [Door; 2], text: &str, step_ms: u64) {
    let fuzzed = text.lines().filter_map(|line| Request::read(line).ok());
    let (mut live, mut store) = (hall(), Rooms::default());
    for (index, request) in
        (0..).zip([hello(1, doors[0]), hello(2, doors[1])].into_iter().chain(fuzzed))
    {
        assert_eq!(Request::read(&request.write()).as_ref(), Ok(&request));
        let (now, address, socket) =
            (index * step_ms, Ipv4Addr::LOCALHOST.into(), Socket(index % 2));
        if matches!(request, Request::Hello(_)) {
            let name = Name::new("Ann").expect("it is a good name");
            live.identify(socket, Profile::new(PlayerId(index as i64 % 2), name));
        }
        live.handle(now, Event::Request { socket, address, request });
        let Ok(()) = live.flush(now, &mut store, &mut Vec::new());
    }
    for room in store.0.values() {
        hall().restore(0, room).expect("a stored room is readable");
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (friends, strangers) = text.split_once("\n\n").unwrap_or((text, ""));
    // With no randomness, the link is all zeros.
    play([Door::Create(Settings::default()), Door::Join(Token::new([0; 16]))], friends, 20_000);
    play([Door::Quick(Search::default()); 2], strangers, 1500);
});

//! No message makes the reader panic, nor the table that it then reaches, and whatever a table
//! stores can be taken up again. Each line of the input is one message, from a table's host, its
//! guest or two players in Quick play, by turns.
#![no_main]

use std::{collections::BTreeMap, net::Ipv4Addr};

use spades_room::*;

#[derive(Default)]
struct OneRoom(StoredRoom);

impl Store for OneRoom {
    type Error = std::convert::Infallible;

    fn commit(&mut self, writes: &[Write]) -> Result<(), Self::Error> {
        for write in writes.iter().cloned() {
            match write {
                Write::State { json, .. } => self.0.state = json,
                Write::Hand { number, json, .. } => {
                    self.0.hands.truncate(number);
                    self.0.hands.push(json);
                }
                Write::ClearHands { .. } => self.0.hands.clear(),
                Write::LastMatch { json, .. } => self.0.last_match = Some(json),
                Write::Delete { .. } => {}
            }
        }
        Ok(())
    }
}

fn hall() -> Hall {
    Hall::new(None, Limits { tables: 1, ..Limits::default() }, || [0; 32])
}

fn hello(secret: u8, door: Door) -> Request {
    let (secret, name) = (Token::new([secret; 16]), Name::new("Ann").ok());
    Request::Hello(Box::new(Greeting { build: String::new(), secret, name, door }))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // With no randomness, the link is all zeros.
    let doors = [Door::Create(Settings::default()), Door::Join(Token::new([0; 16]))];
    let fuzzed = text.lines().filter_map(|line| Request::read(line).ok());
    let (mut live, mut store) = (hall(), OneRoom::default());
    for (index, request) in
        (0..).zip([hello(1, doors[0]), hello(2, doors[1])].into_iter().chain(fuzzed))
    {
        assert_eq!(Request::read(&request.write()).as_ref(), Ok(&request));
        let (now, address) = (index * 20_000, Ipv4Addr::LOCALHOST.into());
        live.handle(now, Event::Request { socket: Socket(index % 2), address, request });
        let Ok(()) = live.flush(now, &mut store, &mut Vec::new());
    }
    hall().restore(0, &store.0).expect("a stored room is readable");
});

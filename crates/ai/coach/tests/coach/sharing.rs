//! Excerpts, links, luck and the daily deal.

use spades_coach::{LinkError, Luck, daily_deal, excerpt, read_link, turns, write_link};
use spades_rules::{Preset, Record, Rules, Seat};
use spades_table::{Level, Player};

use crate::support::{one_hand, play_hand};

#[test]
fn an_excerpt_is_the_same_hand_from_any_seat_at_any_point() {
    for preset in Preset::ALL {
        let (rules, mut game) = (preset.rules(), one_hand(preset.rules(), 2));
        let hand = usize::from(game.outcome().is_none());
        if hand == 1 {
            play_hand(&mut game, 3);
        }
        let players = Player::solo_table(&rules, Level::Easy, Level::Easy);
        for turn in turns(&game, hand).iter().filter(|turn| turn.view.turn == Some(turn.seat)) {
            let written = excerpt(&game, hand, turn.step, turn.seat, &players).unwrap().write();
            let view =
                Record::read(written.as_bytes()).unwrap().replay().unwrap().view(Seat::new(0));
            assert_eq!(
                (view.hand, &view.legal),
                (turn.view.hand, &turn.view.legal),
                "{preset:?} {written}"
            );
        }
        for seat in rules.seats() {
            let record = excerpt(&game, hand, game.actions(hand).len(), seat, &players).unwrap();
            let shared = read_link(&write_link(&record)).unwrap();
            assert_eq!(shared.fairness, None);
            let score = shared.replay().unwrap().standing().scores[0];
            assert_eq!(score, game.sheet()[hand].after.scores[rules.side_of(seat)], "{preset:?}");
        }
    }
}

#[test]
fn a_link_once_shared_still_opens() {
    let game = read_link(include_str!("../../fixtures/link-1.txt")).unwrap().replay().unwrap();
    assert_eq!(game.sheet()[0].tricks[..4], [4, 4, 2, 3]);
}

#[test]
fn a_bad_link_says_why() {
    let mut record = one_hand(Rules::default(), 0).record();
    let link = write_link(&record);
    assert!(read_link(&format!("{link}).")).is_ok());
    let swapped = link.replacen(&link[60..64], "AAAA", 1);
    for damaged in ["", "1.", "x.y", &link[..link.len() - 4], &swapped] {
        assert_eq!(read_link(damaged), Err(LinkError::Damaged), "{damaged}");
    }
    assert_eq!(read_link(&format!("2{}", &link[1..])), Err(LinkError::Newer));
    record.hands[0].plays.swap(0, 1);
    assert!(matches!(read_link(&write_link(&record)), Err(LinkError::Record(_))));
    record.hands[0].plays.clear();
    assert_eq!(read_link(&write_link(&record)), Err(LinkError::NoHand));
    record.names = vec!["a".repeat(30_000); 4];
    assert_eq!(read_link(&write_link(&record)), Err(LinkError::Damaged));
}

#[test]
fn the_seats_luck_adds_up_to_the_pack() {
    for (preset, spades) in [(Preset::Standard, 13), (Preset::Jokers, 16), (Preset::TwoPlayer, 13)]
    {
        let game = one_hand(preset.rules(), 0);
        let luck: Vec<Luck> = game.rules().seats().map(|seat| Luck::of(&game, seat)).collect();
        assert_eq!(luck.iter().map(|each| each.spades.dealt).sum::<u32>(), spades);
        assert_eq!(luck.iter().map(|each| each.aces.dealt).sum::<u32>(), 4);
        assert!((luck[0].spades.expected - spades as f32 / luck.len() as f32).abs() < 1e-4);
    }
}

#[test]
fn a_date_has_its_own_deals() {
    let deal = |date| {
        let record = daily_deal(date);
        record.fairness.unwrap().key.unwrap().deal(&record.rules, 0, 0)
    };
    assert_eq!(
        deal("2026-12-25"),
        spades_rules::DealKey::new("daily/2026-12-25").deal(&Rules::default(), 0, 0)
    );
    assert_ne!(deal("2026-12-25"), deal("2026-12-26"));
}

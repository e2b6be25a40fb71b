use serde_json::{Value, json};
use spades_rules::{Cards, Deal, DealKey, Fairness, Record, Rng, Rules};

use crate::support::{assert_refused, card, play_out};

/// The vectors come from the Python program in `docs/deals.md`.
#[test]
fn keys_give_the_published_deals() {
    let rules = Rules::default();
    for line in include_str!("../cases/deals.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let nonces = serde_json::from_value(case["nonces"].clone()).unwrap();
        let key = DealKey::new(case["key"].as_str().unwrap()).with_nonces(nonces);
        assert_eq!(key.commitment(), case["commitment"]);
        assert_eq!(key.first_dealer(&rules).index(), case["first_dealer"]);
        let [hand, misdeals] = ["hand", "misdeals"].map(|field| case[field].as_u64().unwrap());
        let hands = key.deal(&rules, hand as u16, misdeals as usize).hands();
        for seat in rules.seats() {
            let faces = case["deal"][seat.index()].as_str().unwrap().split(' ');
            assert_eq!(hands[seat], faces.map(|face| card(&rules, face)).collect::<Cards>());
        }
    }
}

/// Pearson's statistic over the 52 × 4 table of card against seat, which has 153 degrees of freedom.
fn assert_uniform(mut deal: impl FnMut(u32) -> Deal) {
    const DEALS: u32 = 40_000;
    let rules = Rules::default();
    let mut counts = [[0u32; 4]; 64];
    for number in 0..DEALS {
        for (seat, hand) in deal(number).hands().into_iter().enumerate() {
            hand.into_iter().for_each(|card| counts[card.index()][seat] += 1);
        }
    }
    let expected = f64::from(DEALS) / 4.0;
    let cells = rules.pack().into_iter().flat_map(|card| counts[card.index()]);
    let sum: f64 = cells.map(|count| (f64::from(count) - expected).powi(2) / expected).sum();
    // Dealing without replacement widens each cell by 52/51. The bounds are the 0.1% tails.
    let statistic = sum * 51.0 / 52.0;
    assert!((104.0..213.0).contains(&statistic), "{statistic}");
}

#[test]
fn every_card_is_equally_likely_in_every_seat() {
    let (rules, mut rng) = (Rules::default(), Rng::new(1));
    assert_uniform(|n| DealKey::new(format!("key {}", n / 10)).deal(&rules, (n % 10) as u16, 0));
    assert_uniform(|_| Deal::random(&rules, &mut rng));
}

#[test]
fn a_changed_deal_dealer_or_key_fails() {
    let game = (0..).map(|seed| (seed, play_out(seed, 2, |_, _| {})));
    let (seed, game) = game
        .into_iter()
        .find(|(_, game)| *game.rules() == Rules::default() && game.hand_count() == 2)
        .unwrap();
    let mut record: Record = game.rewound(1, 0).unwrap().record();
    record.fairness = Some(Fairness::new(DealKey::new(seed.to_string()), 0));
    let honest: Value = serde_json::from_str(&record.write()).unwrap();
    let changed = |change: &dyn Fn(&mut Value)| {
        let mut json = honest.clone();
        change(&mut json);
        json
    };
    let swapped = changed(&|json| json["hands"][1]["deal"].as_array_mut().unwrap().swap(0, 1));
    assert_refused(swapped, "hand 2, deal: it is not what the match's key gives");
    let same_dealer =
        changed(&|json| json["hands"][1]["dealer"] = json["hands"][0]["dealer"].clone());
    assert_refused(same_dealer, "hand 2, dealer: it is not what");
    assert_refused(
        changed(&|json| json["fairness"]["key"] = json!("other")),
        "does not match the commitment",
    );
}

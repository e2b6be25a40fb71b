use serde_json::{Value, json};
use spades_rules::{Action, Cards, DealKey, Game, Preset, Seat};

use crate::support::{assert_refused, card, hand, legal, replay};

fn record(rules: Value, plays: &str) -> Value {
    json!({"rules": rules, "hands": [hand(json!([4, 2, 4, 2]), plays)]})
}

#[test]
fn illegal_cards_are_refused_with_the_trick_and_the_cause() {
    let refused = |plays, words| assert_refused(record(json!({}), plays), words);
    refused("AS", "hand 1, trick 1: seat 0 cannot play AS: spades cannot be led");
    refused("AH 8H 5H 3H KH 8D", "trick 2: seat 1 cannot play 8D: hearts were led");
    refused("AH AH", "seat 1 cannot play AH: that card is not in the hand");
}

#[test]
fn a_trump_wins_and_breaks_spades() {
    let game = replay(record(json!({}), "AC 2C 7S 5C"));
    assert_eq!(game.turn(), Some(Seat::new(2)));
    assert!(legal(&game).ends_with("JS QS"));
    assert!(legal(&replay(record(json!({"break_spades": false}), ""))).ends_with("AS"));
}

#[test]
fn the_lowest_club_opens() {
    let after = |lead, plays| legal(&replay(record(json!({"first_lead": lead}), plays)));
    assert_eq!(after("lowest-club", ""), "2C");
    assert_eq!(after("lowest-club", "2C 7S"), "5C 6C 7C 8C 9C TC");
    assert_eq!(after("all-lowest-clubs", "2C"), "4D 5D 6D 7D 5H 6H 7H");
    assert_eq!(after("all-lowest-clubs", "2C 4D"), "5C");
}

#[test]
fn passed_cards_arrive_together_and_two_nils_exchange_once() {
    let rules = json!({"nil_pass": 1, "blind_nil_pass": 2});
    let mut game =
        replay(json!({"rules": rules, "hands": [hand(json!([0, 3, "blind-nil", 3]), "")]}));
    let [south, north] = [0, 2].map(Seat::new);
    let [ace, king, seven] = ["AS", "KS", "7S"].map(|face| card(game.rules(), face));
    game.act(south, Action::Pass(ace)).unwrap();
    assert_eq!(game.view(north).received, Cards::EMPTY);
    game.act(south, Action::Pass(king)).unwrap();
    assert_eq!(game.view(north).received, Cards::from(ace) | king);
    game.act(north, Action::Pass(ace)).unwrap();
    game.act(north, Action::Pass(seven)).unwrap();
    assert_eq!(game.view(south).received, Cards::from(ace) | seven);
    assert_eq!(legal(&game), "3C 4C KC AC 2D KD AD 2H KH AH");
}

#[test]
fn only_the_drawer_sees_the_draw() {
    let mut game = Game::new(Preset::TwoPlayer.rules());
    game.deal_by(&DealKey::new("draw")).unwrap();
    let stock = game.record().hands[0].stock.clone();
    let dealer = game.view(None).auction.dealer();
    let other = game.rules().left_of(dealer);
    assert_eq!((game.view(other).offered, game.view(dealer).offered), (Some(stock[0]), None));
    game.act(other, Action::Discard).unwrap();
    game.act(dealer, Action::Keep).unwrap();
    let drawn = |seat| (game.view(seat).hand.unwrap(), game.view(seat).discards);
    assert_eq!(drawn(other), (stock[1].into(), stock[0].into()));
    assert_eq!(drawn(dealer), (stock[2].into(), stock[3].into()));
}

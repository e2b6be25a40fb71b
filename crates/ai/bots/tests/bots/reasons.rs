//! What a bot or the coach says of a card or a bid is true of the position.

use std::collections::BTreeSet;

use spades_bots::{Bot, Budget, Decision, Explanation, Goal, Level, Reason, Speaker, Tactic};
use spades_rules::{Action, Bid, Card, Cards, Seat, Suit, View};

use crate::fairness::play_odd_hand;

fn is_live_nil(view: &View, seat: Seat) -> bool {
    view.auction.bid(seat).is_some_and(Bid::is_nil) && view.tricks.won()[seat] == 0
}

fn goal_holds(view: &View, goal: Goal) -> bool {
    let (View { rules, auction, tricks, .. }, me) = (view, view.tricks.turn());
    let others = || rules.seats().filter(|&seat| rules.side_of(seat) != rules.side_of(me));
    let is_open = |seat| {
        let side = rules.side_of(seat);
        let taken = auction.tricks_toward_contract(rules, tricks.won(), side);
        auction.contract(rules, side).is_some_and(|bid| taken < bid && bid <= taken + tricks.left())
    };
    let can_bag = |seat| {
        let side = rules.side_of(seat);
        let taken = auction.tricks_toward_contract(rules, tricks.won(), side);
        auction.contract(rules, side).is_none_or(|bid| taken + tricks.left() > bid)
    };
    let bags_cost = rules.options().bag_limit.is_some() || rules.options().bag_points < 0;
    match goal {
        Goal::Nil => is_live_nil(view, me),
        _ if is_live_nil(view, me) => false,
        Goal::Contract => is_open(me),
        Goal::Set => others().any(is_open),
        Goal::Cover => rules.partner(me).is_some_and(|partner| is_live_nil(view, partner)),
        Goal::BreakNil => others().any(|seat| is_live_nil(view, seat)),
        Goal::StayOut => auction.bid(me).is_some_and(Bid::is_nil) && is_open(me),
        Goal::AvoidBags => bags_cost && can_bag(me),
        Goal::FreeBags => !bags_cost,
        Goal::FeedBags => rules.options().bag_limit.is_some() && others().any(can_bag),
        Goal::Sweep => {
            (rules.options().boston || rules.options().boston_bonus > 0)
                && others().all(|seat| tricks.won()[seat] == 0)
        }
        Goal::Tricks => true,
        other => panic!("{other:?} has no test"),
    }
}

/// What the tactic's words claim of the card.
fn tactic_holds(view: &View, tactic: Tactic, card: Card) -> bool {
    let (View { rules, tricks, .. }, unseen, me) = (view, view.unseen(), view.tricks.turn());
    let (hand, suit, partner) = (view.hand.unwrap(), card.suit(), rules.partner(me));
    let legal = tricks.legal(hand);
    let live = unseen | tricks.winning().map_or(Cards::EMPTY, |(_, best)| best.into());
    let equals = |other: Card| {
        other.suit() == suit && live.above(card.min(other)).below(card.max(other)).is_empty()
    };
    let all_equal = |cards: Cards| cards.into_iter().all(equals);
    let (is_lowest, is_highest) = (all_equal(hand.below(card)), all_equal(hand.above(card)));
    let is_top = unseen.above(card).is_empty();
    let lacks = |seat, suit| tricks.is_void(seat, suit) || unseen.in_suit(suit).is_empty();
    let later = Vec::from_iter(
        rules.seats_from(me).skip(1).take(rules.players() - 1 - tricks.trick().len()),
    );
    let opponents =
        || later.iter().copied().filter(|&seat| rules.side_of(seat) != rules.side_of(me));
    let has_spade = !hand.in_suit(Suit::Spades).is_empty();
    let is_cut = |suit: Suit| {
        let tricks =
            view.history().filter(|it| suit != Suit::Spades && it.plays[0].1.suit() == suit);
        let mut cuts = tricks.flat_map(|it| it.plays).filter(|(_, card)| card.is_spade());
        cuts.any(|&(seat, _)| opponents().any(|it| it == seat) && !lacks(seat, Suit::Spades))
    };
    let draws = card.is_spade() && opponents().any(|seat| !lacks(seat, suit));
    if tactic == Tactic::Equals {
        return all_equal(legal);
    }
    let Some((led, (winner, best))) = tricks.led().zip(tricks.winning()) else {
        return match tactic {
            Tactic::Cash | Tactic::CashOut => is_top,
            Tactic::DrawTrumps => draws && is_top,
            Tactic::ForceTrumps => draws,
            Tactic::LeadForTrump => {
                partner.is_some_and(|it| lacks(it, suit) && !lacks(it, Suit::Spades))
            }
            Tactic::LeadVoid => partner.is_some_and(|it| lacks(it, suit)),
            Tactic::ForceCut => is_cut(suit),
            Tactic::AvoidCut => !is_cut(suit) && legal.into_iter().any(|it| is_cut(it.suit())),
            Tactic::LeadSequence => {
                (hand - card).into_iter().any(equals) && unseen.above(card).len() <= 2
            }
            Tactic::DriveOut => (1..=2).contains(&unseen.above(card).len()),
            Tactic::LeadShort => has_spade && !card.is_spade() && hand.in_suit(suit).len() <= 2,
            Tactic::LeadLow => !is_top && (is_lowest || !is_highest),
            Tactic::LeadHigh => is_highest,
            Tactic::LeadToLose => is_lowest && !is_top,
            Tactic::LeadMiddle => !is_lowest && !is_top,
            Tactic::LeadUnder => {
                !is_top && opponents().any(|it| is_live_nil(view, it) && !lacks(it, suit))
            }
            other => panic!("{other:?} is no lead"),
        };
    };
    let (winners, wins, is_partners) =
        (legal.beating(best), card.beats(best), Some(winner) == partner);
    let (is_cheapest, cuts) = (wins && all_equal(winners.below(card)), wins && suit != led);
    let partner_follows = partner.is_some_and(|it| later.contains(&it));
    let is_needless = |it: Card| it.suit() != led && (it.is_spade() || unseen.above(it).is_empty());
    let is_spare = !wins
        && is_lowest
        && (!is_needless(card) || (legal - winners).into_iter().all(is_needless));
    let is_highest_loser = !wins && all_equal((legal - winners).above(card));
    match tactic {
        Tactic::WinCheaply => is_cheapest && !is_partners,
        Tactic::PlayTop => wins && is_top && !cuts,
        Tactic::PlayHigh => wins && !is_cheapest && opponents().next().is_some(),
        Tactic::WinHigh => wins && !is_cheapest,
        Tactic::Trump => cuts && is_cheapest,
        Tactic::TrumpHigh => cuts && !is_cheapest && opponents().any(|it| lacks(it, led)),
        Tactic::Overtake => wins && is_partners && is_live_nil(view, winner),
        Tactic::Secure => {
            wins && is_partners && unseen.beating(card).len() < unseen.beating(best).len()
        }
        Tactic::TakeLead => wins && is_partners,
        Tactic::NoWayUnder => is_cheapest && is_partners && winners == legal,
        Tactic::PartnerWinning => is_spare && is_partners,
        Tactic::CannotWin => is_spare && winners.is_empty(),
        Tactic::MakeVoid => is_spare && suit != led && has_spade && hand.in_suit(suit).len() <= 2,
        Tactic::LeaveToPartner => is_spare && partner_follows && suit != led && !winners.is_empty(),
        Tactic::SecondHandLow => is_spare && partner_follows && !winners.is_empty(),
        Tactic::Wait => is_spare && !winners.is_empty(),
        Tactic::Shield => wins && partner_follows && partner.is_some_and(|it| !lacks(it, led)),
        Tactic::SaveCover => !wins && is_lowest && !is_partners,
        Tactic::KeepLow => !wins && !is_lowest,
        Tactic::Duck => is_highest_loser && suit == led,
        Tactic::Shed => is_highest_loser && suit != led && !unseen.below(card).is_empty(),
        Tactic::LetGo => !wins,
        Tactic::Lowest => winners == legal && is_cheapest && !later.is_empty(),
        Tactic::Unload => winners == legal && is_highest,
        Tactic::StayUnder => {
            let is_due = opponents().any(|it| is_live_nil(view, it));
            !wins && is_live_nil(view, winner) || is_due && (!wins || is_lowest)
        }
        other => panic!("{other:?} follows no card"),
    }
}

/// Every card that the words name is held, and what they say of the other bids is so.
fn bid_holds(view: &View, bid: Bid, words: &str) -> bool {
    let (View { rules, auction, .. }, me) = (view, view.seat.unwrap());
    let is_named = |card: Card| words.contains(&format!(" {}", rules.face(card).short_name()));
    let bids = Vec::from_iter(rules.seats().filter_map(|seat| auction.bid(seat)));
    let usual = (bids.len() * usize::from(rules.hand_size())) as f32 / rules.players() as f32;
    let total = bids.iter().map(|bid| f32::from(bid.tricks())).sum::<f32>();
    let is_covering = rules.partner(me).and_then(|it| auction.bid(it)).is_some_and(Bid::is_nil);
    let is_lower =
        |action: &Action| matches!(action, Action::Bid(Bid::Tricks(it)) if *it < bid.tricks());
    let claims = [
        ("bids so far are low", total < usual),
        ("bids so far are high", total > usual),
        ("Covering a Nil", is_covering),
        ("their Nil", !is_covering && bids.iter().any(|bid| bid.is_nil())),
        ("No lower number", !view.legal.iter().any(is_lower)),
    ];
    !view.unseen().into_iter().any(is_named)
        && claims.into_iter().all(|(claim, is_true)| is_true || !words.contains(claim))
}

fn check(view: &View, decision: Decision, seen: &mut BTreeSet<String>) {
    let words = Speaker::new(view.rules, Vec::new()).explain(&Explanation::new(view, decision));
    assert!(words.ends_with(['.', '?']) && !words.contains(['{', '}']), "{words}");
    let holds = match (decision.action, decision.reason) {
        (Action::Play(_), Reason::Play(Tactic::Other, _)) => true,
        (Action::Play(card), Reason::Play(tactic, goal)) => {
            // A tactic that is true of every card explains none, so each must once tell two apart.
            let is_false = |action: &Action| matches!(*action, Action::Play(it) if !tactic_holds(view, tactic, it));
            if tactic == Tactic::Equals || view.legal.iter().any(is_false) {
                seen.insert(format!("{tactic:?}"));
            }
            goal_holds(view, goal) && tactic_holds(view, tactic, card)
        }
        (Action::Play(_), reason) => reason == Reason::Forced && view.legal.len() == 1,
        (Action::Bid(bid), _) => bid_holds(view, bid, &words),
        _ => true,
    };
    let is_last = view.tricks.trick().len() + 1 == view.rules.players();
    let takes = |card: Card| is_last && view.tricks.winning().is_some_and(|it| card.beats(it.1));
    let breaks = matches!(decision.action, Action::Play(card) if takes(card));
    assert!(!(breaks && words.starts_with("Keeping the Nil")), "{}", view.to_request());
    assert!(holds, "{decision:?}: {words}\n{}", view.to_request());
}

#[test]
fn every_reason_is_true_and_every_tactic_can_tell_one_card_from_another() {
    let mut seen = BTreeSet::new();
    for level in [Level::Easy, Level::Normal, Level::Hard, Level::Expert] {
        let bot = Bot::new(level).with_budget(Budget::new(5000));
        for seed in 0..if level > Level::Normal { 100 } else { 1500 } {
            play_odd_hand(&bot, seed, |_, view, _| {
                check(view, bot.decide(view, 0).unwrap(), &mut seen);
                if level == Level::Expert && seed < 40 && view.legal.len() > 1 {
                    check(view, bot.analyse(view, 0).unwrap().decision, &mut seen);
                }
            });
        }
    }
    assert_eq!(seen.len(), 42, "{seen:?}");
}

//! What a bot says of its card is true of the position.

use spades_bots::{Bot, Budget, Goal, Level, Reason, Tactic};
use spades_rules::{Action, Bid, Card, Seat, View};

use crate::fairness::play_odd_hand;

fn is_live_nil(view: &View, seat: Seat) -> bool {
    view.auction.bid(seat).is_some_and(Bid::is_nil) && view.tricks.won()[seat] == 0
}

fn goal_holds(view: &View, goal: Goal) -> bool {
    let (View { rules, auction, tricks, .. }, me) = (view, view.tricks.turn());
    let others = || rules.seats().filter(|&seat| rules.side_of(seat) != rules.side_of(me));
    let short = |seat| {
        let side = rules.side_of(seat);
        auction.contract(rules, side)
            > Some(auction.tricks_toward_contract(rules, tricks.won(), side))
    };
    match goal {
        Goal::Contract => short(me),
        Goal::Set => others().any(short),
        Goal::Nil => is_live_nil(view, me),
        Goal::Cover => rules.partner(me).is_some_and(|partner| is_live_nil(view, partner)),
        Goal::BreakNil => others().any(|seat| is_live_nil(view, seat)),
        Goal::StayOut => auction.bid(me).is_some_and(Bid::is_nil) && tricks.won()[me] > 0,
        Goal::FeedBags => rules.options().bag_limit.is_some(),
        Goal::Sweep => rules.options().boston && others().all(|seat| tricks.won()[seat] == 0),
        _ => true,
    }
}

fn tactic_holds(view: &View, tactic: Tactic, card: Card) -> bool {
    let (tricks, unseen) = (&view.tricks, view.unseen());
    let legal = tricks.legal(view.hand.unwrap());
    let partner = view.rules.partner(tricks.turn());
    let Some((winner, best)) = tricks.winning() else {
        let lacks =
            |seat| tricks.is_void(seat, card.suit()) || unseen.in_suit(card.suit()).is_empty();
        return match tactic {
            Tactic::Cash | Tactic::DrawTrumps => unseen.above(card).is_empty(),
            Tactic::LeadForTrump | Tactic::LeadVoid => partner.is_some_and(lacks),
            Tactic::LeadLow | Tactic::LeadShort => legal.below(card).is_empty(),
            _ => true,
        };
    };
    match tactic {
        Tactic::WinCheaply => legal.beating(best).lowest() == Some(card),
        Tactic::PlayTop => card.beats(best) && unseen.above(card).is_empty(),
        Tactic::Trump => card.beats(best) && Some(card.suit()) != tricks.led(),
        Tactic::Overtake => card.beats(best) && Some(winner) == partner,
        Tactic::PartnerWinning => !card.beats(best) && Some(winner) == partner,
        Tactic::CannotWin => legal.beating(best).is_empty(),
        Tactic::NoWayUnder | Tactic::Lowest => {
            legal.beating(best) == legal && legal.lowest() == Some(card)
        }
        Tactic::Unload => legal.beating(best) == legal && legal.highest() == Some(card),
        Tactic::Duck | Tactic::Shed | Tactic::KeepLow | Tactic::LeaveToPartner => !card.beats(best),
        _ => true,
    }
}

#[test]
fn every_reason_for_a_card_is_true() {
    for level in [Level::Easy, Level::Normal, Level::Hard, Level::Expert] {
        let (bot, searches) =
            (Bot::new(level).with_budget(Budget::new(5000)), level > Level::Normal);
        for seed in 0..if searches { 100 } else { 1500 } {
            play_odd_hand(&bot, seed, |_, view, action| {
                let reason = bot.decide(view, 0).unwrap().reason;
                let holds = match (action, reason) {
                    (Action::Play(card), Reason::Play(tactic, goal)) => {
                        goal_holds(view, goal) && tactic_holds(view, tactic, card)
                    }
                    (Action::Play(_), Reason::Found(_)) => searches,
                    (Action::Play(_), _) => reason == Reason::Forced && view.legal.len() == 1,
                    _ => true,
                };
                assert!(holds, "{}: {action:?}, {reason:?}\n{}", bot.level(), view.to_request());
            });
        }
    }
}

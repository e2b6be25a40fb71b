//! The parts of the first release's reasons. The coach no longer gives them, but stored practice
//! positions hold them and other programs may, so each is said as the bots' nearest reason.

use serde::{Deserialize, Serialize};
use spades_bots::{Aim, Finding, Goal, Reason, Tactic};
use spades_rules::{Action, Bid, Card, Cards, Seat, Suit, View};

/// What the playouts showed. Chances are in percent: the best choice's, then the rival's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Evidence {
    Nil(u8),
    /// A bid: the seat's tricks in halves, and the chance of the contract.
    Bid {
        halves: u8,
        made: u8,
        /// The chance with a bid of one more, where the hand takes enough to make one wonder.
        higher: Option<u8>,
    },
    Likelier {
        hope: Hope,
        chances: [u8; 2],
        rival: Action,
    },
    FewerBags(Action),
    MorePoints(Action),
    /// The two came out the same on every deal tried.
    Equal(Action),
    /// The difference is slight, or within the sampling noise.
    Close(Action),
    /// No choice is clearly worse than the best.
    AllClose,
}

/// Something that a choice can make more likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hope {
    Contract,
    Nil,
    PartnersNil,
    Set,
    BreakNil,
    Match,
}

impl Evidence {
    pub(crate) fn finding(self) -> Finding {
        match self {
            Evidence::Nil(chance) => Finding::Nil(chance),
            Evidence::Bid { halves, made, .. } => Finding::Bid(halves.saturating_mul(5), made),
            Evidence::Likelier { hope: Hope::Match, chances: [its, other], .. } => {
                Finding::Match(its, other)
            }
            Evidence::Likelier { hope, chances: [its, other], .. } => {
                Finding::Aim(Aim::ALL[hope as usize], its, other)
            }
            Evidence::FewerBags(_) => Finding::FewerBags,
            Evidence::MorePoints(_) => Finding::Points(0),
            Evidence::Equal(_) | Evidence::Close(_) | Evidence::AllClose => Finding::Close,
        }
    }
}

/// What anyone in the seat could see about a card, with no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fact {
    /// Partner's Nil is winning the trick, and the card beats it.
    CoversNil(Seat),
    /// An opponent's Nil is winning the trick, and the card leaves it so.
    StaysUnderNil(Seat),
    /// The seat's own Nil stands, and the card cannot take the trick.
    KeepsNil,
    /// The lead is of a suit that a Nil partner has shown it lacks.
    LeadsVoid(Seat),
    /// Nobody can beat the card. The contract needs this many more tricks, this one included.
    SureWinner(u8),
    /// Partner is winning the trick, and the card leaves it so, though another would not.
    LeavesToPartner(Seat),
    /// The contract is made, and the card loses, though another would take the lead.
    Ducks,
    /// The seat has none of the suit led, and the card is the best spade so far.
    Trumps,
    /// No higher card of the suit is still out.
    TopOfSuit,
    /// The card takes the lead in the trick, though it may yet be beaten.
    BestSoFar,
    /// The card loses, though another would take the lead.
    HoldsBack,
    /// The lead is the lowest of several in its suit.
    LeadsLow,
    /// The lead is the last of a side suit, from a hand with a spade.
    MakesVoid,
    /// No legal card beats the best so far.
    CannotWin,
}

impl Fact {
    pub(crate) fn reason(self) -> Reason {
        let (tactic, goal) = match self {
            Fact::CoversNil(_) => (Tactic::Overtake, Goal::Cover),
            Fact::LeadsVoid(_) => (Tactic::LeadVoid, Goal::Cover),
            Fact::StaysUnderNil(_) => (Tactic::StayUnder, Goal::BreakNil),
            Fact::KeepsNil => (Tactic::LetGo, Goal::Nil),
            Fact::Ducks => (Tactic::LetGo, Goal::AvoidBags),
            Fact::SureWinner(_) | Fact::TopOfSuit => (Tactic::PlayTop, Goal::Tricks),
            Fact::LeavesToPartner(_) => (Tactic::PartnerWinning, Goal::Tricks),
            Fact::Trumps | Fact::BestSoFar => (Tactic::PlayHigh, Goal::Tricks),
            Fact::HoldsBack => (Tactic::Wait, Goal::Tricks),
            Fact::LeadsLow => (Tactic::LeadLow, Goal::Tricks),
            Fact::MakesVoid => (Tactic::LeadShort, Goal::Tricks),
            Fact::CannotWin => (Tactic::CannotWin, Goal::Tricks),
        };
        Reason::Play(tactic, goal)
    }

    /// The most telling thing that is true of playing `card` now.
    pub fn of(view: &View, card: Card) -> Option<Fact> {
        let (me, rules, tricks) = (view.seat?, &view.rules, &view.tricks);
        let (us, partner) = (rules.side_of(me), rules.partner(me));
        let on_nil =
            |seat| view.auction.bid(seat).is_some_and(Bid::is_nil) && tricks.won()[seat] == 0;
        let taken = view.auction.tricks_toward_contract(rules, tricks.won(), us);
        let needed =
            view.auction.contract(rules, us).map(|contract| contract.saturating_sub(taken));
        // A Nil bidder's tricks may not count toward the contract.
        let counts = !view.auction.bid(me).is_some_and(Bid::is_nil);
        let sure = (counts && threats(view, me, card).is_empty())
            .then_some(Fact::SureWinner(needed.unwrap_or(0)));

        let hand = view.hand?;
        let top = (!on_nil(me) && view.unseen().above(card).is_empty()).then_some(Fact::TopOfSuit);

        let Some((winner, best)) = tricks.winning() else {
            let void = partner.filter(|&seat| on_nil(seat) && tricks.is_void(seat, card.suit()));
            let can_trump = counts && !card.is_spade() && !hand.in_suit(Suit::Spades).is_empty();
            let shape = match (hand.below(card).len(), hand.above(card).len()) {
                (0, 0) if can_trump => Some(Fact::MakesVoid),
                (0, 1..) if counts => Some(Fact::LeadsLow),
                _ => None,
            };
            return void.map(Fact::LeadsVoid).or(sure).or(top).or(shape);
        };
        let could_win = !tricks.legal(hand).beating(best).is_empty();
        match (card.beats(best), Some(winner) == partner) {
            (true, true) if on_nil(winner) => Some(Fact::CoversNil(winner)),
            (true, _) if on_nil(me) => None,
            (true, _) => {
                let trumps = card.is_spade() && tricks.led() != Some(Suit::Spades);
                sure.or(trumps.then_some(Fact::Trumps)).or(top).or(Some(Fact::BestSoFar))
            }
            (false, _) if on_nil(me) => Some(Fact::KeepsNil),
            (false, _) if !could_win => Some(Fact::CannotWin),
            (false, false) if on_nil(winner) => Some(Fact::StaysUnderNil(winner)),
            (false, true) if !on_nil(winner) => Some(Fact::LeavesToPartner(winner)),
            (false, _) if needed == Some(0) => Some(Fact::Ducks),
            (false, _) => Some(Fact::HoldsBack),
        }
    }
}

/// The cards that would beat this one, and that a seat still to play might hold.
fn threats(view: &View, me: Seat, card: Card) -> Cards {
    let to_come = view.rules.players() - view.tricks.trick().len() - 1;
    let later = view.rules.seats_from(me).skip(1).take(to_come);
    let may_hold =
        |threat: &Card| later.clone().any(|seat| !view.tricks.is_void(seat, threat.suit()));
    view.unseen().beating(card).into_iter().filter(may_hold).collect()
}

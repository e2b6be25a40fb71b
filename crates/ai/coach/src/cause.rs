//! Why a side was set, a Nil failed or a bag penalty came. Unlike a verdict, a cause looks at all
//! the cards.

use spades_bots::{Aim, Finding, Gain, Reason};
use spades_rules::{Action, Bid, Card, Game, LineKind, Rules, ScoredHand, Seat, Side};

use crate::{Grade, Turn, Verdict, Yardstick};

/// A setback, and the one thing that does most to explain it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cause {
    pub(crate) setback: Setback,
    pub(crate) why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setback {
    Set(Side),
    Nil(Seat),
    Penalty(Side),
}

/// Tricks are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Why {
    /// The reviewed seat chose the gain's rival.
    Choice {
        trick: Option<usize>,
        best: Action,
        gain: Gain,
    },
    NeedlessNil {
        best: Action,
        by: Yardstick,
    },
    /// A side suit's best card was cut, in the suit's first two rounds.
    Cut {
        trick: usize,
        winner: Card,
        by: Seat,
    },
    /// The reviewed seat fell short of the coach's own bid.
    Unlucky {
        made: u8,
    },
    Crowded {
        total: u8,
    },
    /// `seat` is `None` where the side bid as one.
    Short {
        seat: Option<Seat>,
        bid: u8,
        took: u8,
    },
    Ducked {
        trick: usize,
        won: Card,
        loser: Card,
    },
    Uncovered {
        trick: usize,
        won: Card,
        by: Seat,
        cover: Card,
    },
    /// With the lowest card of its suit that the Nil held, if that was another.
    Won {
        trick: usize,
        won: Card,
        lower: Option<Card>,
    },
    Bags {
        carried: u16,
        taken: u8,
    },
}

/// One for each set, failed Nil and bag penalty in a finished hand (from 0), of any side. `turns` are
/// all of the hand's, and `judged` one seat's choices among them.
pub fn causes(
    game: &Game,
    hand: usize,
    turns: &[Turn],
    judged: &[(&Turn, &Verdict)],
) -> Vec<Cause> {
    let (rules, Some(scored)) = (game.rules(), game.sheet().get(hand)) else { return Vec::new() };
    let plays = Vec::from_iter(turns.iter().filter(|turn| turn.trick().is_some()));
    let hand = Hand { rules, scored, tricks: plays.chunks(rules.players()).collect(), judged };
    let mut causes = Vec::new();
    for side in rules.sides() {
        causes.extend(scored.lines(rules, side).iter().filter_map(|line| {
            let (setback, why) = match (line.kind, line.seat) {
                (LineKind::Set, _) => (Setback::Set(side), hand.set(side)),
                (LineKind::NilFailed, Some(seat)) => (Setback::Nil(seat), hand.nil(seat)?),
                (LineKind::Penalty, _) => (Setback::Penalty(side), hand.penalty(side)),
                _ => return None,
            };
            Some(Cause { setback, why })
        }));
    }
    causes.dedup();
    causes
}

struct Hand<'a> {
    rules: &'a Rules,
    scored: &'a ScoredHand,
    tricks: Vec<&'a [&'a Turn]>,
    judged: &'a [(&'a Turn, &'a Verdict)],
}

fn card(turn: &Turn) -> Card {
    if let Action::Play(card) = turn.action { card } else { Card::default() }
}

fn winner<'a>(trick: &[&'a Turn]) -> &'a Turn {
    trick
        .iter()
        .fold(trick[0], |best, &turn| if card(turn).beats(card(best)) { turn } else { best })
}

impl Hand<'_> {
    /// The side's costliest reviewed choice among those that fell short in this way.
    fn choice(&self, side: Side, is_to_blame: impl Fn(&Turn, Finding) -> bool) -> Option<Why> {
        let blamed = self.judged.iter().filter_map(|&(turn, verdict)| {
            let gain = verdict.choice()?.shortfall.filter(|it| is_to_blame(turn, it.finding))?;
            let why = Why::Choice { trick: turn.trick(), best: verdict.advice.best, gain };
            (self.rules.side_of(turn.seat) == side).then_some((verdict.cost(), why))
        });
        blamed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, why)| why)
    }

    /// The seat's bid, if it was reviewed.
    fn bid(&self, seat: Seat) -> Option<&Verdict> {
        let is_bid = |turn: &Turn| turn.seat == seat && matches!(turn.action, Action::Bid(_));
        self.judged.iter().find(|(turn, _)| is_bid(turn)).map(|&(_, verdict)| verdict)
    }

    fn set(&self, side: Side) -> Why {
        let (rules, ScoredHand { auction, tricks, .. }) = (self.rules, self.scored);
        let bid = auction.contract(rules, side).unwrap_or(0);
        let took = auction.tricks_toward_contract(rules, tricks, side);
        let own = |seat| auction.bid(seat).map_or(0, Bid::tricks);
        let is_summed = rules.seats_of(side).map(own).sum::<u8>() == bid
            && !rules.seats_of(side).any(|seat| auction.announces(rules, seat));
        let shortest =
            rules.seats_of(side).max_by_key(|&seat| own(seat).saturating_sub(tricks[seat]));
        let shortest = shortest.filter(|&seat| is_summed && own(seat) > tricks[seat]);
        let total = auction.total(rules);
        let cuts = self.cuts(side);
        let is_blameless = self.judged.iter().all(|(_, it)| it.grade() <= Some(Grade::Fine));
        let made = shortest.filter(|_| is_blameless).and_then(|seat| {
            let verdict = self.bid(seat).filter(|it| it.action == it.advice.best)?;
            match verdict.advice.reason.explanation()?.reason {
                Reason::Found(Finding::Bid(_, made @ 60..)) => Some(made),
                _ => None,
            }
        });
        self.choice(side, |_, finding| matches!(finding, Finding::Aim(Aim::Contract, ..)))
            .or((total > rules.hand_size()).then_some(Why::Crowded { total }))
            .or(cuts.first().copied().filter(|_| cuts.len() >= bid.saturating_sub(took).into()))
            .or(made.map(|made| Why::Unlucky { made }))
            .unwrap_or(match shortest {
                Some(seat) => Why::Short { seat: Some(seat), bid: own(seat), took: tricks[seat] },
                None => Why::Short { seat: None, bid, took },
            })
    }

    fn cuts(&self, side: Side) -> Vec<Why> {
        let cut = |(at, &trick): (usize, &&[&Turn])| {
            let (suit, by) = (card(trick[0]).suit(), winner(trick));
            let round = self.tricks[..at].iter().filter(|it| card(it[0]).suit() == suit).count();
            let is_ours = |turn: &Turn| self.rules.side_of(turn.seat) == side;
            // Played before the cut, into a suit that the cutter had not yet shown out of.
            let top = trick.iter().take_while(|turn| turn.seat != by.seat).find(|turn| {
                let leads = turn.view.tricks.winning().is_none_or(|it| card(turn).beats(it.1));
                let is_top = leads && turn.view.unseen().above(card(turn)).is_empty();
                let is_surprise = !turn.view.tricks.is_void(by.seat, suit);
                is_ours(turn) && card(turn).suit() == suit && is_top && is_surprise
            })?;
            let is_cut = card(by).suit() != suit && !is_ours(by) && round < 2;
            is_cut.then_some(Why::Cut { trick: at + 1, winner: card(top), by: by.seat })
        };
        self.tricks.iter().enumerate().filter_map(cut).collect()
    }

    fn nil(&self, seat: Seat) -> Option<Why> {
        let at = self.tricks.iter().position(|trick| winner(trick).seat == seat)?;
        let (turn, trick) = (winner(self.tricks[at]), at + 1);
        let (won, legal) =
            (card(turn), |turn: &Turn| turn.view.tricks.legal(turn.view.hand.unwrap_or_default()));
        let loser = turn
            .view
            .tricks
            .winning()
            .and_then(|(_, best)| (legal(turn) - legal(turn).beating(best)).highest());
        let partner = self.tricks[at].iter().find(|it| Some(it.seat) == self.rules.partner(seat));
        let partner = partner.filter(|it| it.step > turn.step);
        let cover = partner.and_then(|it| Some((it.seat, legal(it).beating(won).lowest()?)));
        let risky = self
            .bid(seat)
            .filter(|verdict| verdict.mistake && verdict.action == Action::Bid(Bid::Nil));
        let aim = |by: &Turn| if by.seat == seat { Aim::Nil } else { Aim::PartnersNil };
        let is_to_blame = |by: &Turn, finding| {
            let is_before = by.trick() <= Some(trick);
            is_before && matches!(finding, Finding::Aim(it, ..) if it == aim(by))
        };
        let why = (loser.map(|loser| Why::Ducked { trick, won, loser }))
            .or(cover.map(|(by, cover)| Why::Uncovered { trick, won, by, cover }))
            .or(risky.map(|verdict| Why::NeedlessNil {
                best: verdict.advice.best,
                by: verdict.advice.yardstick,
            }))
            .or(self.choice(self.rules.side_of(seat), is_to_blame));
        let lower = legal(turn).below(won).lowest();
        Some(why.unwrap_or(Why::Won { trick, won, lower }))
    }

    fn penalty(&self, side: Side) -> Why {
        let (carried, taken) =
            (self.scored.before.bags[side], self.scored.bags_taken(self.rules, side));
        let choice = self.choice(side, |_, finding| finding == Finding::FewerBags);
        choice.unwrap_or(Why::Bags { carried, taken })
    }
}

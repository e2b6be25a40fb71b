//! What happened between two scenes. Movement, sound and speech all come from this.

use spades_rules::{Action, Bid, Card, Phase, Seat, Word};
use spades_table::Asked;
use spades_ui::{points, says_books, signed};

use super::{moments, scene::Scene, sound::Sound, talk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum News {
    ThrownIn(Seat),
    Dealt,
    BidsItself,
    Drew {
        kept: Card,
        discarded: Card,
    },
    Bid(Seat),
    /// In team bidding, where the first partner's announcement is a word too.
    Said(Seat, Word),
    Received,
    Played(Seat, Card),
    SpadesBroken,
    Took(Seat),
    Scored,
    MatchOver,
    YourTurn,
}

/// The news in `now`, in order. `Scored` and `MatchOver` are left to the stage, which times them.
pub(crate) fn between(before: Option<&Scene>, now: &Scene) -> Vec<News> {
    let view = &now.view;
    let mut news = Vec::new();
    let Some(earlier) = before.filter(|before| now.continues(before)) else {
        if view.phase != Phase::Over && !before.is_some_and(|before| now.is_same_deal(before)) {
            news.extend(
                view.misdeals.last().filter(|_| before.is_some()).copied().map(News::ThrownIn),
            );
            news.push(News::Dealt);
            news.extend(view.standing.bids_itself(&view.rules).then_some(News::BidsItself));
        }
        news.extend(now.is_my_turn().then_some(News::YourTurn));
        return news;
    };
    let old = &earlier.view;
    let gained = view.hand.unwrap_or_default() - old.hand.unwrap_or_default();
    if let (Some(kept), Some(discarded)) =
        (gained.lowest(), (view.discards - old.discards).lowest())
    {
        news.push(News::Drew { kept, discarded });
    }
    news.extend(now.talk[earlier.talk.len()..].iter().map(|&(seat, word)| News::Said(seat, word)));
    for seat in view
        .auction
        .order(&view.rules)
        .filter(|&seat| old.auction.bid(seat) != view.auction.bid(seat))
    {
        // A blind contract stands on both seats, and is told once.
        let is_told = view.rules.partner(seat).is_some_and(|it| news.contains(&News::Bid(it)));
        if is_told && matches!(view.auction.bid(seat), Some(Bid::Blind(_))) {
            continue;
        }
        news.push(match now.holding(seat).filter(|_| view.auction.announces(&view.rules, seat)) {
            Some((sure, possible)) => News::Said(seat, Word::Holds { sure, possible }),
            None => News::Bid(seat),
        });
    }
    news.extend((old.received != view.received).then_some(News::Received));
    let players = view.rules.players();
    for (number, trick) in view.history().enumerate() {
        let unseen = trick.plays.iter().skip(old.plays.len().saturating_sub(number * players));
        let finished = trick.plays.len() == players && unseen.len() > 0;
        news.extend(unseen.map(|&(seat, card)| News::Played(seat, card)));
        news.extend(finished.then_some(News::Took(trick.winner)));
    }
    news.extend(
        (view.tricks.spades_broken() && !old.tricks.spades_broken()).then_some(News::SpadesBroken),
    );
    news.extend((now.is_my_turn() && view != old).then_some(News::YourTurn));
    news
}

impl News {
    pub(crate) fn sound(self, scene: &Scene) -> Option<Sound> {
        Some(match self {
            News::Dealt => Sound::Deal,
            News::Bid(_) | News::Said(_, Word::Holds { .. } | Word::Proposes(_)) => Sound::Bid,
            News::Drew { .. } | News::Received | News::Played(..) => Sound::Card,
            News::SpadesBroken => Sound::SpadesBroken,
            News::Took(seat) if scene.is_glad_of_trick(seat) => Sound::TrickWon,
            News::Scored => match moments::of(scene).first() {
                Some(moment) if moment.is_good => Sound::GoodMoment,
                Some(_) => Sound::BadMoment,
                None => Sound::Scored,
            },
            News::MatchOver if scene.has_won() => Sound::Won,
            News::MatchOver => Sound::Lost,
            News::ThrownIn(_)
            | News::BidsItself
            | News::Said(..)
            | News::Took(_)
            | News::YourTurn => return None,
        })
    }

    /// Whether the table cannot show this by itself, so that it is put in words for everyone.
    pub(crate) fn needs_words(self) -> bool {
        matches!(self, News::ThrownIn(_) | News::BidsItself | News::Drew { .. } | News::Received)
    }

    /// A sentence for a screen reader. `trick` is the player's word for one.
    pub(crate) fn words(self, scene: &Scene, trick: &str) -> String {
        let view = &scene.view;
        let name = |card| view.rules.face(card).name();
        match self {
            News::ThrownIn(seat) => format!("{} threw the hand in: a new deal.", scene.name(seat)),
            News::Dealt => format!(
                "Hand {}. {}.",
                scene.hand_number(),
                scene.does(view.auction.dealer(), "deal")
            ),
            News::Drew { kept, discarded } => {
                format!("Kept the {}, threw away the {}.", name(kept), name(discarded))
            }
            News::Bid(seat) => {
                match (view.auction.own_bid(&view.rules, seat), view.auction.bid(seat)) {
                    (None, Some(contract)) => {
                        let side = scene.side_name(view.rules.side_of(seat));
                        format!("{side} bid {}.", contract.name().to_ascii_lowercase())
                    }
                    _ => format!("{} {}.", scene.does(seat, "bid"), bid_in_words(scene, seat)),
                }
            }
            News::Said(seat, word) => talk::aloud(scene, seat, word),
            News::Received => {
                let cards: Vec<String> = view.received.into_iter().map(name).collect();
                format!("You were passed the {}.", cards.join(" and the "))
            }
            News::Played(seat, card) if says_books() && is_cut(scene, card) => {
                format!("{} with the {}.", scene.does(seat, "cut"), name(card))
            }
            News::Played(seat, card) => format!("{} the {}.", scene.does(seat, "play"), name(card)),
            News::BidsItself => format!("No bidding on the first hand: each {trick} scores 10."),
            News::SpadesBroken => "Spades are broken.".to_owned(),
            News::Took(seat) => format!("{} the {trick}.", scene.does(seat, "win")),
            News::Scored => {
                let Some(hand) = scene.sheet.last() else { return String::new() };
                let side = |side| {
                    let (change, total) =
                        (signed(hand.points(side)), points(hand.after.scores[side]));
                    format!("{}: {change}, total {total}.", scene.side_name(side))
                };
                let moments =
                    moments::of(scene).into_iter().map(|it| format!("{}: {}.", it.title, it.words));
                view.rules.sides().map(side).chain(moments).collect::<Vec<_>>().join(" ")
            }
            News::MatchOver => format!("The match is over. {}.", scene.verdict()),
            News::YourTurn => match (view.phase, view.offered) {
                (_, Some(card)) => format!("Keep or discard the {}?", name(card)),
                (Phase::Bidding, _) if view.legal.contains(&Action::Look) => {
                    "Your bid. Your cards are face down.".to_owned()
                }
                (Phase::Bidding, _) if matches!(scene.asked, Some(Asked::LastWord(_))) => {
                    "Agree, or change it.".to_owned()
                }
                (Phase::Bidding, _) => "Your bid.".to_owned(),
                (Phase::Passing, _) => format!("Pass {} to your partner.", view.to_pass),
                _ => format!("{}.", scene.prompt()),
            },
        }
    }
}

/// Whether a card of the latest trick is a trump on another suit.
pub(crate) fn is_cut(scene: &Scene, card: Card) -> bool {
    let trick = scene.view.history().next_back();
    card.is_spade() && trick.is_some_and(|trick| !trick.plays[0].1.is_spade())
}

/// `3`, `blind Nil`; empty before the seat has bid.
pub(crate) fn bid_in_words(scene: &Scene, seat: Seat) -> String {
    scene.view.auction.bid(seat).map_or(String::new(), |bid| bid.name().replace("Blind", "blind"))
}

//! A position with the cards laid out: a row for each seat on a phone, round a table on a desktop.

use leptos::prelude::*;
use spades_rules::{Auction, Bid, Bidding, BySeat, Card, Cards, Game, Rules, Seat, Suit, View};
use spades_ui::{PackCard, plain_suits, settings, sorted};

use crate::play::talk;

/// Something on the board that a seat did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Card(Card),
    Bid(Seat),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    public: View,
    held: BySeat<Cards>,
    /// The bids of the whole hand, so that one still to come can be tapped.
    pub(crate) bids: BySeat<Option<Bid>>,
    /// What each partner said they held, in team bidding.
    pub(crate) holdings: BySeat<Option<(u8, u8)>>,
    pub(crate) latest: Option<Deed>,
    pub(crate) better: Option<Card>,
}

impl Position {
    /// Every hand face up.
    pub(crate) fn open(game: &Game) -> Position {
        Position {
            bids: *game.view(None).auction.bids(),
            holdings: BySeat::default(),
            public: game.view(None),
            held: game.open_hands(),
            latest: None,
            better: None,
        }
    }

    /// The seat's card in the trick on show, and whether it took the trick.
    fn laid(&self, seat: Seat) -> Option<(Card, bool)> {
        let trick = self.public.history().next_back()?;
        let finished = trick.plays.len() == self.public.rules.players();
        let &(_, card) = trick.plays.iter().find(|play| play.0 == seat)?;
        Some((card, finished && trick.winner == seat))
    }

    fn played(&self, seat: Seat) -> Cards {
        self.public.plays.iter().filter(|play| play.0 == seat).map(|play| play.1).collect()
    }
}

/// `bottom` is the seat nearest the viewer.
pub(crate) fn board(
    position: Signal<Position>,
    names: &[String],
    bottom: Seat,
    on_tap: Callback<Deed>,
) -> AnyView {
    let rules = position.read_untracked().public.rules;
    let places: &[&str] = match rules.players() {
        2 => &["n", "s"],
        3 => &["w", "e", "s"],
        4 => &["w", "n", "e", "s"],
        5 => &["sw", "nw", "ne", "se", "s"],
        _ => &["sw", "nw", "n", "ne", "se", "s"],
    };
    let seats = rules.seats_from(rules.left_of(bottom)).zip(places).map(|(seat, place)| {
        let ours = rules.side_of(seat) == rules.side_of(bottom);
        let parts = Parts { position, rules, seat, on_tap };
        let name = names[seat.index()].clone();
        view! {
            <div class=format!("place at-{place}") class:ours=ours role="group" aria-label=name.clone()>
                <div class="holder">
                    <div class="tag"><b>{name.clone()}</b>{move || parts.bid()}{move || parts.taken()}</div>
                    <div class="spread">{move || parts.spread()}</div>
                </div>
                <div class="down" data-name=name.clone()>{move || parts.down()}</div>
            </div>
        }
    });
    let style = format!("--cards:{};--players:{}", rules.hand_size(), rules.players());
    view! { <div class="board" data-players=rules.players() style=style>{seats.collect_view()}</div> }.into_any()
}

/// What a seat did with its number: in team bidding neither partner has a bid of their own.
pub(super) fn bid_verb(rules: &Rules, auction: &Auction, seat: Seat) -> &'static str {
    match rules.options().bidding {
        Bidding::Team if auction.announces(rules, seat) => "Said",
        Bidding::Team => "Side bid",
        _ => "Bid",
    }
}

/// What is drawn for one seat.
#[derive(Clone, Copy)]
struct Parts {
    position: Signal<Position>,
    rules: Rules,
    seat: Seat,
    on_tap: Callback<Deed>,
}

impl Parts {
    fn bid(self) -> Option<AnyView> {
        let position = self.position.read();
        let class =
            if position.public.auction.bid(self.seat).is_some() { "bid" } else { "bid coming" };
        let (auction, held) = (&position.public.auction, position.holdings[self.seat]);
        let words = match (position.bids[self.seat]?, held.map(talk::in_short)) {
            (_, Some(held)) if auction.announces(&self.rules, self.seat) => format!("Said {held}"),
            (Bid::Tricks(tricks), Some(held)) => format!("Said {held}, side bid {tricks}"),
            (Bid::Tricks(tricks), None) => {
                format!("{} {tricks}", bid_verb(&self.rules, auction, self.seat))
            }
            (other, _) => other.name(),
        };
        Some(self.piece(Deed::Bid(self.seat), class, words.clone(), words.into_any()))
    }

    fn taken(self) -> Option<AnyView> {
        let public = &self.position.read().public;
        let words = format!("Took {}", public.tricks.won()[self.seat]);
        (!public.plays.is_empty()).then(|| view! { <span class="taken">{words}</span> }.into_any())
    }

    fn spread(self) -> AnyView {
        let position = self.position.read();
        let (held, played) = (position.held[self.seat], position.played(self.seat));
        let cards = sorted(held | played, settings()).into_iter();
        let faces = cards.map(|card| match card {
            _ if played.contains(card) => self.gone(card),
            _ if position.better == Some(card) => self.card(card, "better", ", the best choice"),
            _ => self.card(card, "", ""),
        });
        faces.collect_view().into_any()
    }

    fn down(self) -> Option<AnyView> {
        let (card, won) = self.position.read().laid(self.seat)?;
        Some(if won {
            self.card(card, "won", ", the winner")
        } else {
            self.card(card, "", ", on the table")
        })
    }

    fn card(self, card: Card, class: &str, note: &str) -> AnyView {
        let (rules, label) = (self.rules, self.rules.face(card).name() + note);
        self.piece(Deed::Card(card), class, label, view! { <PackCard rules card /> }.into_any())
    }

    fn gone(self, card: Card) -> AnyView {
        let face = self.rules.face(card);
        let (rank, suit) = match face.suit() {
            Some(suit) => (face.short_name().replace(suit.symbol(), ""), suit.symbol()),
            None => (face.to_string()[..1].to_owned(), '★'),
        };
        let red = matches!(face.suit(), Some(Suit::Hearts | Suit::Diamonds));
        let name =
            view! { <span>{rank}</span><span>{plain_suits(&suit.to_string())}</span> }.into_any();
        let class = if red { "gone red" } else { "gone" };
        self.piece(Deed::Card(card), class, face.name() + ", played", name)
    }

    /// The keyboard reaches each of these by stepping, so none is a tab stop.
    fn piece(self, deed: Deed, class: &str, label: String, face: AnyView) -> AnyView {
        let latest = if self.position.read().latest == Some(deed) { " latest" } else { "" };
        let class = format!("piece {class}{latest}");
        view! { <button class=class aria-label=label tabindex="-1" on:click=move |_| self.on_tap.run(deed)>{face}</button> }.into_any()
    }
}

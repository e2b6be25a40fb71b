//! Making a bid, with the hand and the table's total in view.

use leptos::prelude::*;
use spades_rules::{Action, Bid, Bidding, Refusal, View};
use spades_table::Asked;
use spades_ui::{reword, sentence};

use crate::play::{Play, Scene, talk};

/// The most possible tricks that the keypad offers to announce.
const MOST_POSSIBLES: u8 = 3;

#[derive(Clone, Copy)]
struct Keypad {
    play: Play,
    /// A bid that waits to be confirmed.
    unconfirmed: RwSignal<Option<Bid>>,
    possibles: RwSignal<u8>,
}

pub(super) fn bidding(play: Play) -> impl IntoView {
    // A half-made bid belongs to one decision of one deal.
    let moment = Memo::new(move |_| (play.deal_number(), play.scene().decision));
    let keypad = Keypad { play, unconfirmed: RwSignal::new(None), possibles: RwSignal::new(0) };
    Effect::new(move || {
        // Tracking alone would never start the memo.
        _ = moment.get();
        keypad.unconfirmed.set(None);
        keypad.possibles.set(0);
    });
    // So that a tap on the number that a hint points at says all that it advises.
    Effect::new(move || {
        if let Some(Action::Announce { possible, .. }) = play.suggested() {
            keypad.possibles.set(possible);
        }
    });
    move || keypad.view()
}

impl Keypad {
    fn view(self) -> AnyView {
        let scene = self.play.scene();
        let legal = &scene.view.legal;
        match self.unconfirmed.get().filter(|&bid| legal.contains(&Action::Bid(bid))) {
            _ if matches!(self.play.pending(), Some(Action::Bid(_) | Action::Announce { .. })) => {
                view! { <div class="ask waiting">{title("Your bid is in".into(), String::new())}</div> }.into_any()
            }
            Some(bid) => self.confirmation(&scene, bid),
            None if legal.contains(&Action::Look) => self.blind(&scene),
            None if scene.is_my_turn() => self.open(&scene),
            None => {
                let bidder = scene.is_doing(scene.view.turn.unwrap_or_default(), "bidding");
                view! { <div class="ask waiting">{title(bidder, table_total(&scene.view))}</div> }
                    .into_any()
            }
        }
    }

    fn open(self, scene: &Scene) -> AnyView {
        let view = &scene.deciding();
        let announcing = is_announcing(view);
        let partner = view.rules.partner(scene.bottom()).unwrap_or_default();
        let has = scene.holding(partner).map_or(String::new(), |held| {
            format!("{} has {}. ", scene.name(partner), talk::in_words(held))
        });
        let heading = match scene.asked {
            _ if announcing => reword("Your sure tricks"),
            Some(Asked::LastWord(tricks)) => format!("{} says {tricks}", scene.name(partner)),
            Some(_) => "Propose a bid".to_owned(),
            None => "Your bid".to_owned(),
        };
        let agree = match scene.asked {
            Some(Asked::LastWord(tricks)) => Some(view! {
                <button class="btn primary" data-first on:click=move |_| self.choose(Bid::Tricks(tricks))>
                    {format!("Agree on {tricks}")}
                </button>
            }),
            _ => None,
        };
        // With nothing bid yet, the total would only crowd out what partner said.
        let total = Some(table_total(view))
            .filter(|_| has.is_empty() || view.auction.total(&view.rules) > 0);
        let possible = |count: u8| {
            view! {
                <button
                    aria-label=format!("{count} possible")
                    aria-pressed=move || (self.possibles.get() == count).to_string()
                    on:click=move |_| self.possibles.set(count)
                >
                    {format!("+{count}")}
                </button>
            }
        };
        let possibles = announcing.then(|| {
            view! { <div class="possibles"><span>"Possibles first"</span>{(0..=MOST_POSSIBLES).map(possible).collect_view()}</div> }
        });
        let misdeal = view.legal.contains(&Action::Misdeal).then(|| {
            view! { <button class="btn" on:click=move |_| self.play.act(Action::Misdeal)>"Call a misdeal"</button> }
        });
        view! {
            <div class="ask" role="group" aria-label="Bidding" tabindex="-1">
                {title(heading, has + &total.unwrap_or_default())}
                {agree}
                {possibles}
                {self.keys(view)}
                {restriction(view).filter(|_| scene.asked.is_none() || view.rules.options().min_table_bid > 0).map(|why| view! { <p class="ask-note">{why}</p> })}
                {misdeal}
            </div>
        }
        .into_any()
    }

    fn blind(self, scene: &Scene) -> AnyView {
        let view = &scene.view;
        let open_now = view.legal.len() > 1;
        let (heading, detail) = if open_now {
            ("Bid blind?", table_total(view))
        } else {
            ("Cards face down", "Wait for your turn to bid blind".to_owned())
        };
        view! {
            <div class="ask" role="group" aria-label="Bidding" tabindex="-1">
                {title(heading.to_owned(), detail)}
                <button class="btn primary" data-first on:click=move |_| self.play.act(Action::Look)>"Look at cards"</button>
                {self.keys(view)}
            </div>
        }
        .into_any()
    }

    fn keys(self, view: &View) -> AnyView {
        let names_contract = view.rules.options().bidding == Bidding::Team && !is_announcing(view);
        let key = |&action: &Action| {
            let Action::Bid(bid) = action else { return None };
            let (class, text) = match bid {
                Bid::Tricks(tricks) | Bid::Blind(tricks) => ("key", tricks.to_string()),
                Bid::Nil => ("key nil", bid.name()),
                Bid::BlindNil => ("key blind", bid.name()),
            };
            let is_board = bid == Bid::Tricks(view.rules.options().min_team_bid) && names_contract;
            let is_suggested = move || match self.play.suggested() {
                Some(Action::Announce { sure, .. }) => bid == Bid::Tricks(sure),
                suggested => suggested == Some(action),
            };
            Some(view! {
                <button
                    class=class
                    data-called=(is_board && bid.tricks() > 0).then_some("Board")
                    aria-label=format!("Bid {}", bid.name().to_ascii_lowercase())
                    data-suggested=move || is_suggested().then_some("")
                    data-bid=bid.tricks().to_string()
                    on:click=move |_| self.choose(bid)
                >
                    {text}
                </button>
            })
        };
        view! { <div class="keys">{view.legal.iter().filter_map(key).collect_view()}</div> }
            .into_any()
    }

    fn choose(self, bid: Bid) {
        let view = self.play.scene().deciding();
        let possible = self.possibles.get();
        if !matches!(bid, Bid::Tricks(_)) || contract_with(&view, bid) > view.rules.hand_size() {
            self.unconfirmed.set(Some(bid));
        } else if possible > 0 && is_announcing(&view) {
            self.play.act(Action::Announce { sure: bid.tricks(), possible });
        } else {
            self.play.act(Action::Bid(bid));
        }
    }

    fn confirmation(self, scene: &Scene, bid: Bid) -> AnyView {
        let rules = &scene.view.rules;
        let stakes = |value| format!("Take no tricks for +{value}. Take any and it is −{value}.");
        let (heading, detail) = match bid {
            Bid::Nil => ("Bid Nil?".to_owned(), stakes(rules.options().nil_value)),
            Bid::BlindNil => ("Bid blind Nil?".to_owned(), stakes(rules.options().blind_nil_value)),
            Bid::Blind(tricks) => (
                format!("Bid blind {tricks}?"),
                format!("Your side must take {tricks} tricks, which then score double."),
            ),
            _ => (
                format!("Bid {}?", bid.tricks()),
                format!(
                    "Your side would need {} tricks, and there are only {}.",
                    contract_with(&scene.view, bid),
                    rules.hand_size()
                ),
            ),
        };
        let confirm = move |_| self.play.act(Action::Bid(bid));
        view! {
            <div class="ask doubt" role="group" aria-label=format!("{heading} {detail}")>
                {title(heading.clone(), reword(&detail))}
                <div class="actions">
                    <button class="btn" data-cancel on:click=move |_| self.unconfirmed.set(None)>"Cancel"</button>
                    <button class="btn primary" data-first on:click=confirm>"Confirm"</button>
                </div>
            </div>
        }
        .into_any()
    }
}

fn title(heading: String, detail: String) -> impl IntoView {
    view! { <p class="ask-title"><b>{heading}</b>{detail}</p> }
}

fn is_announcing(view: &View) -> bool {
    view.seat.is_some_and(|seat| view.auction.announces(&view.rules, seat))
}

fn table_total(view: &View) -> String {
    format!("Table total: {} of {}", view.auction.total(&view.rules), view.rules.hand_size())
}

/// The viewer's side's contract, were they to make `bid`.
fn contract_with(view: &View, bid: Bid) -> u8 {
    let (rules, me) = (&view.rules, view.seat.unwrap_or_default());
    view.auction.with_bid(rules, me, bid).contract(rules, rules.side_of(me)).unwrap_or(0)
}

/// Why some bids are missing from the keypad, if any are.
fn restriction(view: &View) -> Option<String> {
    let bids = (0..=view.rules.hand_size()).map(Bid::Tricks).chain([Bid::Nil]);
    bids.filter_map(|bid| view.check(Action::Bid(bid)).err())
        .find(|why| !matches!(why, Refusal::NoNil | Refusal::BidRange { .. }))
        .map(sentence)
}

//! Making a bid, with the hand and the table's total in view.

use leptos::prelude::*;
use spades_rules::{Action, Bid, Refusal, View};
use spades_ui::{reword, sentence};

use crate::play::{Play, Scene, news::bid_in_words};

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
        let view = &scene.view;
        let me = scene.bottom();
        let announcing = view.auction.announces(&view.rules, me);
        let announcer =
            view.rules.partner(me).filter(|&partner| view.auction.announces(&view.rules, partner));
        let (heading, detail) = match announcer {
            _ if announcing => (reword("Your sure tricks"), table_total(view)),
            Some(partner) => (
                "Your side’s bid".to_owned(),
                format!(
                    "{} has {}. {}",
                    scene.name(partner),
                    bid_in_words(scene, partner),
                    table_total(view)
                ),
            ),
            None => ("Your bid".to_owned(), table_total(view)),
        };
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
            view! { <div class="possibles"><span>"Possible"</span>{(0..=MOST_POSSIBLES).map(possible).collect_view()}</div> }
        });
        let misdeal = view.legal.contains(&Action::Misdeal).then(|| {
            view! { <button class="btn" on:click=move |_| self.play.act(Action::Misdeal)>"Call a misdeal"</button> }
        });
        view! {
            <div class="ask" role="group" aria-label="Bidding" tabindex="-1">
                {title(heading, detail)}
                {possibles}
                {self.keys(view)}
                {restriction(view).map(|why| view! { <p class="ask-note">{why}</p> })}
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
        let key = |&action: &Action| {
            let Action::Bid(bid) = action else { return None };
            let (class, text) = match bid {
                Bid::Tricks(tricks) | Bid::Blind(tricks) => ("key", tricks.to_string()),
                Bid::Nil => ("key nil", bid.name()),
                Bid::BlindNil => ("key blind", bid.name()),
            };
            Some(view! {
                <button
                    class=class
                    aria-label=format!("Bid {}", bid.name().to_lowercase())
                    data-suggested=move || self.play.is_suggested(action).then_some("")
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
        let scene = self.play.scene();
        let possible = self.possibles.get();
        if bid.is_nil() || contract_with(&scene, bid) > scene.view.rules.hand_size() {
            self.unconfirmed.set(Some(bid));
        } else if possible > 0 && scene.view.auction.announces(&scene.view.rules, scene.bottom()) {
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
            _ => (
                format!("Bid {}?", bid.tricks()),
                format!(
                    "Your side would need {} tricks, and there are only {}.",
                    contract_with(scene, bid),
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

fn table_total(view: &View) -> String {
    let total: u8 =
        view.rules.sides().filter_map(|side| view.auction.contract(&view.rules, side)).sum();
    format!("Table total: {total} of {}", view.rules.hand_size())
}

/// The viewer's side's contract, were they to make `bid`.
fn contract_with(scene: &Scene, bid: Bid) -> u8 {
    let (rules, me) = (&scene.view.rules, scene.bottom());
    scene.view.auction.with_bid(rules, me, bid).contract(rules, rules.side_of(me)).unwrap_or(0)
}

/// Why some bids are missing from the keypad, if any are.
fn restriction(view: &View) -> Option<String> {
    let bids = (0..=view.rules.hand_size()).map(Bid::Tricks).chain([Bid::Nil]);
    bids.filter_map(|bid| view.check(Action::Bid(bid)).err())
        .find(|why| !matches!(why, Refusal::NoNil | Refusal::BidRange { .. }))
        .map(sentence)
}

//! The viewer's cards, and playing them by finger, mouse or key.

use leptos::prelude::*;
use spades_rules::{Action, Card, Cards, Phase, Suit, View};
use spades_ui::{CardBack, HandOrder, PackCard, Settings, lasting, settings};
use web_sys::PointerEvent;

use super::{each_card, fan};
use crate::{coach::is_suggested, stage::Stage, taps};

/// A click this soon after a finger has left the hand is that same tap.
const SAME_TAP_MS: f64 = 500.0;

#[component]
pub(super) fn Hand(stage: Stage) -> impl IntoView {
    let row = Memo::new(move |_| arrange(&stage.scene().view, settings()));
    // The pointer that is down, and the card under it.
    let pressed = RwSignal::new(None::<(i32, Option<Card>)>);
    let released_at = StoredValue::new(f64::MIN);
    // The first of two taps holds for one decision only.
    let picked = RwSignal::new(None::<(Card, usize)>);
    let moment = move || stage.scene().view.plays.len() + usize::from(stage.scene().view.to_pass);
    let is_picked = move |card| lasting(&picked).get() == Some((card, moment()));
    let focused = RwSignal::new(None::<Card>);
    let tab_stop = Memo::new(move |_| {
        let cards = &row.read().0;
        focused.get().filter(|card| cards.contains(card)).or(cards.first().copied())
    });

    let tap = move |card| {
        let action = action_for(&stage.scene().view, card);
        if settings().two_taps && stage.scene().view.legal.contains(&action) && !is_picked(card) {
            picked.set(Some((card, moment())));
        } else {
            picked.set(None);
            stage.act(action);
        }
    };
    let is_pressing =
        move |event: &PointerEvent| pressed.get().is_some_and(|(id, _)| id == event.pointer_id());
    let press = move |event: &PointerEvent| {
        let now = Some((event.pointer_id(), card_under(event)));
        if pressed.get() != now {
            pressed.set(now);
        }
    };

    let held = move |card: Card| {
        let action = move || action_for(&stage.scene().view, card);
        let legal = move || stage.scene().view.legal.contains(&action());
        let class = move || {
            let scene = stage.scene();
            let view = &scene.view;
            let raised =
                lasting(&pressed).get().map_or(is_picked(card), |(_, under)| under == Some(card));
            let state = match legal() {
                true if raised || stage.pending() == Some(action()) => "playable lifted",
                true => "playable",
                false if scene.is_my_turn() && view.phase == Phase::Playing => "dimmed",
                false => "",
            };
            let received = view.received.contains(card) && view.plays.len() < view.rules.players();
            format!("held {state}{}", if received { " received" } else { "" })
        };
        let style = move || {
            let (cards, back) = &*lasting(&ArcMemo::from(row)).read();
            cards.iter().position(|&each| each == card).map(|at| fan::place(at, cards.len(), *back))
        };
        let rules = untrack(|| stage.scene().view.rules);
        view! {
            <button
                id=format!("held-{}", u8::from(card))
                class=class
                style=move || style().unwrap_or_default()
                data-suggested=move || is_suggested(action()).then_some("")
                aria-label=rules.face(card).name()
                aria-disabled=move || (!legal()).then_some("true")
                tabindex=move || if lasting(&ArcMemo::from(tab_stop)).get() == Some(card) { "0" } else { "-1" }
                on:focus=move |_| focused.set(Some(card))
                on:click=move |event| {
                    if taps::by_keyboard() {
                        stage.act(action());
                    } else if event.time_stamp() - released_at.get_value() > SAME_TAP_MS {
                        tap(card);
                    }
                }
            >
                <span><PackCard rules card /></span>
            </button>
        }
    };
    let cards = move |()| lasting(&ArcMemo::from(row)).get().0;
    let face_down = move || {
        let view = &stage.scene().view;
        let count =
            view.seat.filter(|_| view.hand.is_none()).map_or(0, |seat| view.counts[seat].into());
        let back = |at| view! { <div class="held" style=fan::place(at, count, count.div_ceil(2))><span><CardBack /></span></div> };
        (0..count).map(back).collect_view()
    };

    view! {
        <div
            class="hand"
            role="group"
            aria-label="Your hand"
            tabindex="-1"
            on:pointerdown=move |event| {
                if event.button() == 0 && event.is_primary() {
                    // So that a mouse let go outside the hand is still heard.
                    _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
                    press(&event);
                }
            }
            on:pointermove=move |event| if is_pressing(&event) { press(&event) }
            on:pointerup=move |event| {
                released_at.set_value(event.time_stamp());
                if is_pressing(&event) {
                    // The card that was lifted, though another may have slid under a still finger.
                    let card = pressed.get().and_then(|(_, card)| card);
                    pressed.set(None);
                    card.map(tap);
                }
            }
            on:pointercancel=move |_| pressed.set(None)
            on:contextmenu=|event| event.prevent_default()
        >
            {face_down}
            {each_card(stage, Callback::new(cards), Callback::new(move |card| held(card).into_any()))}
        </div>
    }
    .into_any()
}

fn action_for(view: &View, card: Card) -> Action {
    if view.phase == Phase::Passing { Action::Pass(card) } else { Action::Play(card) }
}

fn card_under(event: &PointerEvent) -> Option<Card> {
    let element =
        document().element_from_point(event.client_x() as f32, event.client_y() as f32)?;
    Card::try_from(element.id().strip_prefix("held-")?.parse::<u8>().ok()?).ok()
}

/// The cards held, left to right, and how many lie in the back row. A card keeps its row all hand.
fn arrange(view: &View, settings: Settings) -> (Vec<Card>, usize) {
    let held = view.hand.unwrap_or_default();
    let played: Cards =
        view.plays.iter().filter(|play| Some(play.0) == view.seat).map(|play| play.1).collect();
    let dealt = sorted(held | played, settings);
    let suits: Vec<Suit> = dealt.iter().map(|card| card.suit()).collect();
    let back = dealt[..fan::back_row(&suits)].iter().filter(|&&card| held.contains(card)).count();
    (dealt.into_iter().filter(|&card| held.contains(card)).collect(), back)
}

/// Spades at one end, with a red suit between them and the clubs.
fn sorted(cards: Cards, settings: Settings) -> Vec<Card> {
    use Suit::{Clubs, Diamonds, Hearts, Spades};
    let no_hearts = cards.in_suit(Hearts).is_empty();
    let mut suits = if no_hearts {
        [Spades, Diamonds, Clubs, Hearts]
    } else {
        [Spades, Hearts, Clubs, Diamonds]
    };
    if settings.spades_right {
        suits.reverse();
    }
    let of_suit = |suit| {
        let mut cards: Vec<Card> = cards.in_suit(suit).into_iter().collect();
        if settings.hand_order == HandOrder::HighFirst {
            cards.reverse();
        }
        cards
    };
    suits.into_iter().flat_map(of_suit).collect()
}

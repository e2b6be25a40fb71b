//! The viewer's cards, and playing them by finger, mouse or key.

use leptos::prelude::*;
use spades_rules::{Action, Card, Cards, Phase, Suit, View};
use spades_storage::Settings;
use spades_ui::{CardBack, PackCard, lasting, settings, sorted};
use web_sys::PointerEvent;

use super::{cards::each_card, fan};
use crate::{play::Play, taps};

/// A click this soon after a finger has left the hand is that same tap.
const SAME_TAP_MS: f64 = 500.0;

pub(super) fn hand(play: Play) -> impl IntoView {
    let row = Memo::new(move |_| arrange(&play.scene().view, settings()));
    // The pointer that is down, and the card under it.
    let pressed = RwSignal::new(None::<(i32, Option<Card>)>);
    let released_at = StoredValue::new(f64::MIN);
    // The first of two taps holds for one decision only.
    let picked = RwSignal::new(None::<(Card, usize)>);
    let moment = move || play.scene().view.plays.len() + usize::from(play.scene().view.to_pass);
    let is_picked = move |card| lasting(&picked).get() == Some((card, moment()));
    let focused = RwSignal::new(None::<Card>);
    let tab_stop = Memo::new(move |_| {
        let cards = &row.read().0;
        focused.get().filter(|card| cards.contains(card)).or(cards.first().copied())
    });

    let tap = move |card| {
        let action = action_for(&play.scene().view, card);
        if settings().two_taps && play.scene().view.legal.contains(&action) && !is_picked(card) {
            picked.set(Some((card, moment())));
        } else {
            picked.set(None);
            play.act(action);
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
        let action = move || action_for(&play.scene().view, card);
        let legal = move || play.scene().view.legal.contains(&action());
        let class = move || {
            let scene = play.scene();
            let view = &scene.view;
            let raised =
                lasting(&pressed).get().map_or(is_picked(card), |(_, under)| under == Some(card));
            let state = match legal() {
                true if raised => "playable lifted",
                true => "playable",
                false if scene.is_my_turn() && view.phase == Phase::Playing => "dimmed",
                false => "",
            };
            let received = view.received.contains(card) && view.plays.len() < view.rules.players();
            format!("held {state}{}", if received { " received" } else { "" })
        };
        let style = move || {
            let (cards, front) = &*lasting(&ArcMemo::from(row)).read();
            cards.iter().position(|&each| each == card).map(|at| fan::place(at, front))
        };
        let rules = untrack(|| play.scene().view.rules);
        view! {
            <button
                id=format!("held-{}", u8::from(card))
                class=class
                style=move || style().unwrap_or_default()
                data-suggested=move || (play.suggested() == Some(action())).then_some("")
                aria-label=rules.face(card).name()
                aria-disabled=move || (!legal() || play.pending().is_some()).then_some("true")
                data-repeats=|| settings().two_taps
                tabindex=move || if lasting(&ArcMemo::from(tab_stop)).get() == Some(card) { "0" } else { "-1" }
                on:focus=move |_| focused.set(Some(card))
                on:click=move |event| {
                    if taps::by_keyboard() {
                        play.act(action());
                    } else if event.time_stamp() - released_at.get_value() > SAME_TAP_MS {
                        tap(card);
                    }
                }
            >
                <span><PackCard rules card /></span>
            </button>
        }
    };
    // The others close up only when the host confirms, so that a tap's own frame has little to draw.
    let cards = move |()| {
        let stays = |&card: &Card| play.pending() != Some(action_for(&play.scene().view, card));
        lasting(&ArcMemo::from(row)).get().0.into_iter().filter(stays).collect()
    };
    let draw = Callback::new(move |card| held(card).into_any());
    let face_down = move || {
        let view = &play.scene().view;
        let count =
            view.seat.filter(|_| view.hand.is_none()).map_or(0, |seat| view.counts[seat].into());
        let front = fan::halves(count);
        let back = |at| view! { <div class="held" style=fan::place(at, &front)><span><CardBack /></span></div> };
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
            <div class="contained">{face_down}{each_card(play, Callback::new(cards), draw)}</div>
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

/// The cards held, left to right, and whether each is in the front row, which it keeps all hand.
fn arrange(view: &View, settings: Settings) -> (Vec<Card>, Vec<bool>) {
    let held = view.hand.unwrap_or_default();
    let played: Cards =
        view.plays.iter().filter(|play| Some(play.0) == view.seat).map(|play| play.1).collect();
    let dealt = sorted(held | played, settings);
    let suits: Vec<Suit> = dealt.iter().map(|card| card.suit()).collect();
    dealt.into_iter().zip(fan::in_front(&suits)).filter(|&(card, _)| held.contains(card)).unzip()
}

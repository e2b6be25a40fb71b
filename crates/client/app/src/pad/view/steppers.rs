//! The steppers for one hand.

use leptos::prelude::*;
use spades_rules::Bid;
use spades_ui::{Choice, Glyph, Icon, reword};

use super::{editor::Editor, split::share};
use crate::pad::model::{Form, Step, Tile};

/// The steppers, and under them the running count and the choice of by player or by side.
pub(super) fn steppers(editor: Editor) -> AnyView {
    let shown = Memo::new(move |_| {
        let (form, rules, step) = (editor.form.read(), editor.rules(), editor.step());
        let tiles = form.tiles(&rules, step).into_iter();
        (step, Vec::from_iter(tiles.map(|tile| (tile, form.unsplit(&rules, step, tile)))))
    });
    let tiles = move || {
        let (step, tiles) = shown.get();
        let draw =
            |(place, &(each, joint))| untrack(|| tile(editor, step, each, joint, place == 0));
        tiles.iter().enumerate().map(draw).collect_view()
    };
    let by_side = Memo::new(move |_| editor.form.read().by_side(&editor.rules(), editor.step()));
    let count = Memo::new(move |_| count(editor));
    view! {
        <div class="pad-count">
            <p role="status" class=move || count.read().0>{move || count.get().1}</p>
            <div class="pad-mode" hidden=move || by_side.get().is_none()>
                <Choice
                    label="Enter"
                    options=[(Some(false), "By player"), (Some(true), "By side")]
                    value=move || by_side.get()
                    on_change=move |on| editor.edit(|form| form.set_by_side(editor.step(), on == Some(true)))
                />
            </div>
        </div>
        <div class="pad-tiles">{tiles}</div>
    }
    .into_any()
}

/// A class and a few words on how the numbers stand.
fn count(editor: Editor) -> (&'static str, String) {
    let (rules, form) = (editor.rules(), editor.form.get());
    let size = rules.hand_size();
    let tiles = form.tiles(&rules, editor.step()).into_iter();
    match (editor.fault(), editor.step()) {
        (Some(fault), _) => ("bad", fault),
        (None, Step::Tricks) => ("good", reword(&format!("All {size} tricks"))),
        (None, Step::Bids) => {
            let bid: u32 = tiles.map(|tile| u32::from(form.bid(&rules, tile).tricks())).sum();
            ("muted", format!("{bid} bid of {size}"))
        }
    }
}

/// `joint` is the pair's number, if this player's share of it is not known.
fn tile(editor: Editor, step: Step, tile: Tile, joint: Option<u8>, first: bool) -> AnyView {
    let rules = editor.rules();
    let what = reword(if step == Step::Bids { "bid" } else { "tricks" });
    let label = format!("{} {what}", editor.name(tile));
    let value = move || match step {
        Step::Bids => editor.form.read().bid(&rules, tile).name(),
        Step::Tricks => editor.form.read().tricks(&rules, tile).to_string(),
    };
    let button = |word: &str, up: bool| {
        let next = Memo::new(move |_| stepped(editor, step, tile, up));
        // The way down to a Nil says so, or nobody would find it.
        let face = move || match next.read().as_ref().map(|next| next.bid(&rules, tile)) {
            Some(Bid::Nil) if step == Step::Bids && !up => "Nil".into_any(),
            Some(Bid::BlindNil) if step == Step::Bids => "Blind".into_any(),
            _ => view! { <Icon glyph=if up { Glyph::Plus } else { Glyph::Minus } /> }.into_any(),
        };
        view! {
            <button
                type="button"
                data-repeats
                aria-label=format!("{word}: {label}")
                aria-disabled=move || next.read().is_none().to_string()
                on:click=move |_| _ = next.get().map(|next| editor.save.run(next))
            >
                {face}
            </button>
        }
    };
    let cue = if tile.pair { "first" } else { "bids first" };
    let aside = move || match step {
        Step::Bids => {
            chip(editor, tile).or_else(|| first.then(|| view! { <small>{cue}</small> }.into_any()))
        }
        Step::Tricks => bid_made(editor, tile).map(|bid| view! { <small>{bid}</small> }.into_any()),
    };
    let control = match joint {
        Some(joint) => share(editor, step, tile, joint, label.clone()),
        None => view! {
            {button("Less", false)}
            <output class:words={move || value().len() > 3}>{value}</output>
            {button("More", true)}
        }
        .into_any(),
    };
    view! {
        <div
            class=format!("pad-tile side-{}", rules.side_of(tile.seat).index())
            role="group"
            aria-label=label.clone()
        >
            <div class="who"><span>{editor.name(tile)}</span> {aside}</div>
            {control}
        </div>
    }
    .into_any()
}

/// The form after a tap on a stepper, unless the stepper is at its end.
fn stepped(editor: Editor, step: Step, tile: Tile, up: bool) -> Option<Form> {
    let (setting, mut form) = (editor.setting.get(), editor.form.get());
    let rules = &setting.rules;
    match step {
        Step::Bids => form.set_bid(rules, tile, form.next_bid(&setting, tile, up)?),
        Step::Tricks => {
            let next = form.tricks(rules, tile).checked_add_signed(if up { 1 } else { -1 });
            form.set_tricks(rules, tile, next.filter(|&next| !up || next <= rules.hand_size())?);
        }
    }
    Some(form)
}

/// The bid that a count of tricks is measured against.
fn bid_made(editor: Editor, tile: Tile) -> Option<String> {
    let (rules, form) = (editor.rules(), editor.form.read());
    if editor.setting.get().bids_itself() {
        return None;
    }
    let bids = form.write(&editor.setting.get(), Step::Bids).bids;
    let joint = !tile.pair
        && rules.seats_of(rules.side_of(tile.seat)).any(|seat| bids[seat.index()].is_none());
    let bid = form.bid(&rules, Tile { pair: tile.pair || joint, ..tile });
    Some(match bid {
        Bid::Tricks(tricks) if joint => format!("pair {tricks}"),
        Bid::Tricks(tricks) => format!("bid {tricks}"),
        _ => bid.name(),
    })
}

/// The bids that a stepper cannot reach: a blind contract, and a Nil within a pair.
fn chip(editor: Editor, tile: Tile) -> Option<AnyView> {
    let setting = editor.setting.get();
    let rules = setting.rules;
    let side = rules.side_of(tile.seat);
    let bid = editor.form.read().bid(&rules, tile);
    let blind = matches!(bid, Bid::Blind(_));
    let chip = |text: &'static str, pressed: Option<bool>, act: Box<dyn Fn(&mut Form)>| {
        view! {
            <button
                type="button"
                class="pad-chip"
                aria-label=format!("{text}: {}", editor.scorer.side_name(side))
                aria-pressed=pressed.map(|pressed| pressed.to_string())
                on:click=move |_| editor.edit(&act)
            >
                {text}
            </button>
        }
    };
    let least = if blind { Some(bid) } else { setting.least_blind(tile.seat) };
    let go_blind = least.map(|least| {
        chip("Blind", Some(blind), Box::new(move |form| form.toggle_blind(side, least.tricks())))
    });
    let has_nil = || setting.ladder(Tile { pair: false, ..tile }, false).contains(&Bid::Nil);
    let go_nil = (tile.pair && !blind && has_nil())
        .then(|| chip("Nil", None, Box::new(move |form| form.bid_apart(side))));
    (go_blind.is_some() || go_nil.is_some()).then(|| (go_blind, go_nil).into_any())
}

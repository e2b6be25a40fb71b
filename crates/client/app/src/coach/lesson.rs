//! The guided first hand: three pages on how tricks work, then a tip at each turn.

use leptos::prelude::*;
use spades_rules::{Action, Bid, Card, Cards, Phase};
use spades_storage::Game;
use spades_ui::{CardFace, Dialog, Glyph, button, plain_suits};

use crate::play::{Play, Scene};
use crate::{route::Route, router};

/// A title, four cards with the one to look at, and the words.
const PAGES: [(&str, [&str; 4], usize, &str); 3] = [
    (
        "Win tricks",
        ["7H", "KH", "3H", "AC"],
        1,
        "Each player in turn lays one card: that is a trick. You must follow the suit of the first card if you can. The highest card of that suit wins, so here the king of hearts does. Aces are high, but only in the suit led.",
    ),
    (
        "Spades beat everything",
        ["AH", "9H", "2S", "KH"],
        2,
        "With no card of the suit led, you may play any card. A spade then beats every other suit: even the 2 takes this trick. That is called trumping. Nobody may lead a spade until one has been played this way, which breaks spades.",
    ),
    (
        "Bid, then make it",
        ["AS", "KS", "AH", "7S"],
        4,
        "First, everyone bids how many tricks they expect to win. Sam, opposite, is your partner. Win as many as you two bid, and you score 10 for each. Fall short, and you lose that much.",
    ),
];

/// The way to the lesson, until it is dismissed or the player has bid.
pub(super) fn welcome(play: Play, wanted: RwSignal<bool>) -> Option<AnyView> {
    let scene = play.scene();
    let has_begun = !scene.sheet.is_empty() || scene.view.auction.bid(scene.bottom()).is_some();
    let note = || {
        view! {
            <div class="note welcome">
                <a href=router::href(Route::Table(Game::Lesson))>"New to Spades?"</a>
                {button("btn quiet icon-only", Glyph::Close, "No thanks", move || wanted.set(false))}
            </div>
        }
    };
    (wanted.get() && !has_begun && scene.view.plays.is_empty()).then(|| note().into_any())
}

pub(super) fn introduction(play: Play) -> AnyView {
    let begun = untrack(|| play.scene().view.auction.bid(Default::default()).is_some());
    let page = RwSignal::new(if begun { PAGES.len() } else { 0 });
    let dialog = move |number: usize| {
        let (title, cards, winner, words) = PAGES[number];
        let card = move |(at, code): (usize, &'static str)| view! { <span class:wins={at == winner}><CardFace code /></span> };
        view! {
            <Dialog title on_close=move || page.set(PAGES.len())>
                <div class="example">{cards.into_iter().enumerate().map(card).collect_view()}</div>
                <p>{words}</p>
                <footer class="actions">
                    <button class="btn" hidden={number == 0} on:click=move |_| page.set(number - 1)>"Back"</button>
                    <button class="btn primary" autofocus on:click=move |_| page.set(number + 1)>
                        {if number + 1 < PAGES.len() { "Next" } else { "Play the hand" }}
                    </button>
                </footer>
            </Dialog>
        }
    };
    let shown = move || Some(page.get()).filter(|&number| number < PAGES.len());
    view! { <For each=shown key=|&number| number children=dialog /> }.into_any()
}

pub(super) fn tip(play: Play) -> Option<AnyView> {
    let scene = play.scene();
    let (action, words) = match scene.view.phase {
        _ if !scene.is_my_turn() => return None,
        Phase::Bidding => (
            Action::Bid(Bid::Tricks(4)),
            "Your A♠, K♠ and A♥ should each win a trick, and you can trump diamonds. Try a bid of 4.".into(),
        ),
        _ => card_tip(&scene).map(|(card, words)| (Action::Play(card), words))?,
    };
    play.suggest(action);
    Some(view! { <div class="note tip"><p>{plain_suits(&words)}</p></div> }.into_any())
}

/// The card that a first lesson would have the player choose, and the rule that it shows.
fn card_tip(scene: &Scene) -> Option<(Card, String)> {
    let (view, me) = (&scene.view, scene.bottom());
    let (rules, tricks, hand) = (&view.rules, &view.tricks, view.hand?);
    let (legal, us) = (tricks.legal(hand), rules.side_of(me));
    let name = |card| rules.face(card).short_name();
    let cheapest =
        |cards: Cards| cards.into_iter().min_by_key(|card| (card.is_spade(), card.strength()));
    let low = cheapest(legal)?;
    let made = view.auction.contract(rules, us)
        <= Some(view.auction.tricks_toward_contract(rules, tricks.won(), us));

    let rule = match tricks.led() {
        _ if view.auction.bid(me).is_some_and(Bid::is_nil) => {
            return Some((low, "You bid Nil, a promise to win no tricks at all. Play low.".into()));
        }
        None if legal != hand => {
            "The winner leads next, but no spade until one has been played.".into()
        }
        None => "You won, so you lead the next trick.".into(),
        Some(suit) if hand.in_suit(suit).is_empty() => {
            format!("You have no {}, so any card will do.", suit.name())
        }
        Some(suit) => format!("The lead was in {}, so you must follow.", suit.name()),
    };
    let top = legal.into_iter().find(|&card| view.unseen().above(card).is_empty());
    let (card, advice) = match (tricks.winning(), top) {
        _ if made => (
            low,
            "Your bid is made. Extra tricks are bags, and ten bags cost 100, so play low.".into(),
        ),
        (None, Some(top)) => (top, format!("No card left in its suit beats your {}.", name(top))),
        (None, None) => (low, "With no top card, lead a low one.".into()),
        (Some((seat, _)), _) if rules.side_of(seat) == us => {
            (low, "Your partner is winning this one, so play low.".into())
        }
        (Some((_, best)), _) => match cheapest(legal.beating(best)) {
            None => (low, format!("You cannot beat the {}, so play your lowest.", name(best))),
            Some(card) if card.suit() != best.suit() => {
                (card, format!("Trump it: any spade beats the {}.", name(best)))
            }
            Some(card) => (card, format!("Your {} beats the {}.", name(card), name(best))),
        },
    };
    Some((card, format!("{rule} {advice}")))
}

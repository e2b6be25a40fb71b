//! Wrong cards in endings reached by random play. A card is wrong if, in every layout of the unseen
//! cards and however the others go on, the seat's other card does clearly better.

use spades_bots::{Bot, Level};
use spades_coach::Coach;
use spades_rules::{
    Action, BySeat, Card, Cards, DealKey, Game, Phase, Play, Rng, Rules, Seat, Standing, View,
};

use crate::share;

/// In points: a little under the cost of one bag.
const CLEARLY: i32 = 8;
/// Standard's penalty, spread over its ten bags.
const BAG_COST: i32 = 10;

pub(crate) fn measure(cards: u32) {
    let (coach, rng) = (Coach::default(), &mut Rng::new(0));
    let (mut planted, mut flagged, mut wrongly) = (0, 0, 0);
    while planted < cards as usize {
        let view = ending(rng);
        let [Action::Play(a), Action::Play(b)] = view.legal[..] else { continue };
        let layouts = layouts(&view);
        let beats = |good, bad| {
            layouts
                .iter()
                .all(|&play| range(&view, play, good).0 >= range(&view, play, bad).1 + CLEARLY)
        };
        let Some((good, bad)) = [(a, b), (b, a)].into_iter().find(|&(good, bad)| beats(good, bad))
        else {
            continue;
        };
        let mut flags = |card| {
            coach.judge(&view, Action::Play(card), rng.next_u64()).expect("a choice").mistake
        };
        planted += 1;
        flagged += usize::from(flags(bad));
        wrongly += usize::from(flags(good));
    }
    println!(
        "Wrong cards flagged: {}. Right cards flagged: {}.",
        share(flagged, planted),
        share(wrongly, planted)
    );
}

/// The view of a seat that is to play to the last trick but one.
fn ending(rng: &mut Rng) -> View {
    let mut start = Standing::default();
    start.scores[..2].fill_with(|| rng.below(300) as i32);
    let mut game = Game::starting_at(Rules::default(), start);
    game.deal_by(&DealKey::new(rng.next_u64().to_string())).expect("a deal is due");
    let played = 44 + rng.below(4) as usize;
    loop {
        let view = game.view(game.turn());
        if view.plays.len() == played {
            return view;
        }
        let level = if view.phase == Phase::Playing { Level::Random } else { Level::Normal };
        let action = Bot::new(level).act(&view, rng.next_u64()).expect("it is this seat's turn");
        game.act(view.turn.expect("the hand goes on"), action).expect("bots act legally");
    }
}

fn layouts(view: &View) -> Vec<Play> {
    let mut known = BySeat::<Cards>::default();
    known[view.seat.expect("a seat's view")] = view.hand.expect("the cards are up");
    let place = |hands: Vec<BySeat<Cards>>, card: Card| {
        let options =
            hands.into_iter().flat_map(|hands| view.rules.seats().map(move |seat| (hands, seat)));
        let fits = |(hands, seat): &(BySeat<Cards>, Seat)| {
            hands[*seat].len() < view.counts[*seat] && !view.tricks.is_void(*seat, card.suit())
        };
        let placed = options.filter(fits).map(|(mut hands, seat)| {
            hands[seat] |= card;
            hands
        });
        placed.collect()
    };
    view.unseen()
        .into_iter()
        .fold(vec![known], place)
        .into_iter()
        .map(|hands| Play::resume(view.tricks, hands))
        .collect()
}

/// The worst and the best that can follow the card, in points.
fn range(view: &View, mut play: Play, card: Card) -> (i32, i32) {
    play.play(card);
    if !play.tricks().is_over() {
        let ranges = play.legal().into_iter().map(|card| range(view, play, card));
        return ranges.fold((i32::MAX, i32::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    }
    let (after, _) = view.standing.after(&view.rules, &view.auction, play.tricks().won());
    let us = view.rules.side_of(view.seat.expect("a seat's view"));
    let worth = |side| {
        (after.scores[side] - BAG_COST * i32::from(after.bags[side]))
            * if side == us { 1 } else { -1 }
    };
    let margin = view.rules.sides().map(worth).sum();
    (margin, margin)
}

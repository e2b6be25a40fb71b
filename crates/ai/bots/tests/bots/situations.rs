//! Positions of a given kind, found in seeded play or written out by hand.

use serde_json::{Value, json};
use spades_bots::{Bidder, Bot, Budget, Level, Policy};
use spades_rules::{
    Action, Auction, Bid, Card, Cards, Deal, Play, Rng, Rules, Seat, Side, Standing, Tricks, View,
};

/// The levels that a demanding partner may hold to every complaint.
pub(crate) const SOUND: &[Level] = &[Level::Normal, Level::Hard, Level::Expert];
/// For choices so close that only a rule settles them.
pub(crate) const NORMAL: &[Level] = &[Level::Normal];
/// With the beginner, for faults that would be sabotage.
pub(crate) const WELL_MEANING: &[Level] = &[Level::Easy, Level::Normal, Level::Hard, Level::Expert];

pub(crate) const US: Side = Side::new(0);
pub(crate) const THEM: Side = Side::new(1);
pub(crate) const SOUTH: Seat = Seat::new(0);
pub(crate) const NORTH: Seat = Seat::new(2);
pub(crate) const EAST: Seat = Seat::new(3);

/// The circumstances of a hand of four in pairs.
pub(crate) struct Table {
    pub(crate) rules: Value,
    pub(crate) scores: [i32; 2],
    pub(crate) bags: [u16; 2],
    /// The one seat that bids Nil, on a hand that suits it.
    pub(crate) nil: Option<Seat>,
}

impl Default for Table {
    fn default() -> Table {
        Table { rules: json!({}), scores: [100, 100], bags: [0, 0], nil: None }
    }
}

impl Table {
    /// South's turns to play a card, over many hands. One card in four was played at random.
    fn turns(&self) -> impl Iterator<Item = Turn> {
        let rules = Rules::from_json(&self.rules).unwrap();
        let mut standing = Standing { hands: 3, ..Standing::default() };
        standing.scores[..2].copy_from_slice(&self.scores);
        standing.bags[..2].copy_from_slice(&self.bags);
        (0..100_000).filter_map(move |seed| self.hand(rules, &standing, seed)).flatten()
    }

    fn hand(&self, rules: Rules, standing: &Standing, seed: u64) -> Option<Vec<Turn>> {
        let mut rng = Rng::new(seed);
        let (hands, dealer) =
            (Deal::random(&rules, &mut rng).hands(), Seat::new(rng.below(4) as usize));
        let mut auction = Auction::new(&rules, standing, dealer);
        for seat in rules.seats() {
            let (bidder, nil) =
                (Bidder::new(&rules, standing, &auction, seat), self.nil == Some(seat));
            if nil && bidder.nil_chance(hands[seat]) < 0.3 {
                return None;
            }
            let tricks =
                Bid::Tricks((bidder.tricks(hands[seat]) as u8 + rng.below(2) as u8).clamp(1, 13));
            auction = auction.with_bid(&rules, seat, if nil { Bid::Nil } else { tricks });
        }
        let (policy, mut play) =
            (Policy::new(&rules, standing, &auction), Play::new(&rules, dealer, hands));
        let (mut turns, mut plays) = (Vec::new(), Vec::new());
        while !play.tricks().is_over() {
            let (tricks, hand) = (*play.tricks(), play.hand(play.tricks().turn()));
            if tricks.turn() == SOUTH {
                turns.push(Turn { rules, auction, tricks, hand, plays: plays.clone() });
            }
            let card = if rng.below(4) == 0 {
                play.legal().pick(&mut rng)
            } else {
                policy.card(&tricks, hand)
            };
            plays.push(card);
            play.play(card);
        }
        Some(turns)
    }

    fn request(&self, turn: &Turn) -> Value {
        let faces = |cards: Vec<Card>| -> Value {
            cards.iter().map(|&card| turn.rules.face(card).to_string()).collect()
        };
        json!({
            "rules": self.rules, "scores": self.scores, "bags": self.bags, "dealer": turn.auction.dealer(),
            "bids": turn.auction.bids().iter().flatten().map(Bid::to_string).collect::<Value>(),
            "hand": faces(turn.hand.into_iter().collect()), "plays": faces(turn.plays.clone()),
        })
    }

    /// The first of South's turns that fit `when`.
    pub(crate) fn positions(
        &self,
        count: usize,
        when: impl Fn(&Turn) -> bool,
    ) -> Vec<(Turn, View)> {
        let turns: Vec<Turn> = self.turns().filter(when).take(count).collect();
        assert_eq!(turns.len(), count, "too few such positions");
        let views: Vec<View> = turns.iter().map(|turn| view(&self.request(turn))).collect();
        turns.into_iter().zip(views).collect()
    }

    /// At turns that fit `when`, each of the levels plays a card that fits `then`: always if it goes
    /// by rules. Search finds the true exceptions, so it may make five in 20. All but two,
    /// which sampling may cause, must stand up to a longer look.
    #[track_caller]
    pub(crate) fn expect(
        &self,
        levels: &[Level],
        when: impl Fn(&Turn) -> bool,
        then: impl Fn(&Turn, Card) -> bool,
    ) {
        let can_go_wrong = |turn: &Turn| !turn.legal().into_iter().all(|card| then(turn, card));
        let turns = self.positions(20, |turn| when(turn) && can_go_wrong(turn));
        for &level in levels {
            let (mut exceptions, mut slips) = (0, Vec::new());
            for (turn, view) in &turns {
                let decision = Bot::new(level).decide(view, 0).unwrap();
                let Action::Play(card) = decision.action else { panic!("{decision:?}") };
                if then(turn, card) {
                    continue;
                }
                exceptions += 1;
                if level <= Level::Normal || !stands_up(level, view, card, |card| then(turn, card))
                {
                    let (face, request) = (view.rules.face(card), view.to_request());
                    slips.push(format!("{level} played {face}. {}\n{request}", decision.reason));
                }
            }
            assert!(
                slips.len() <= if level > Level::Normal { 2 } else { 0 },
                "{}",
                slips.join("\n")
            );
            assert!(exceptions <= 5, "{level} broke the rule {exceptions} times in 20");
        }
    }
}

/// Whether a longer look at fresh deals finds `card` as good as any card that keeps the rule.
fn stands_up(level: Level, view: &View, card: Card, keeps: impl Fn(Card) -> bool) -> bool {
    let analysis = Bot::new(level).with_budget(Budget::new(600_000)).analyse(view, 1).unwrap();
    let of = |card| analysis.estimates.iter().find(|each| each.action == Action::Play(card));
    let chosen = of(card).unwrap();
    let rivals = view.tricks.legal(view.hand.unwrap()).into_iter().filter(|&card| keeps(card));
    rivals.filter_map(of).all(|rival| {
        rival.chance - chosen.chance <= 2.0 * rival.chance_error.max(chosen.chance_error)
    })
}

/// What South knows, on its turn to play.
pub(crate) struct Turn {
    rules: Rules,
    auction: Auction,
    pub(crate) tricks: Tricks,
    pub(crate) hand: Cards,
    plays: Vec<Card>,
}

impl Turn {
    pub(crate) fn legal(&self) -> Cards {
        self.tricks.legal(self.hand)
    }

    pub(crate) fn left(&self) -> u8 {
        self.tricks.left()
    }

    pub(crate) fn won(&self, seat: Seat) -> u8 {
        self.tricks.won()[seat]
    }

    pub(crate) fn unseen(&self) -> Cards {
        self.rules.pack() - self.tricks.played() - self.hand
    }

    /// The tricks that the side has taken beyond its contract; negative while it is short.
    pub(crate) fn over(&self, side: Side) -> i16 {
        let taken = self.auction.tricks_toward_contract(&self.rules, self.tricks.won(), side);
        i16::from(taken) - i16::from(self.auction.contract(&self.rules, side).unwrap_or(0))
    }

    pub(crate) fn need(&self, side: Side) -> u8 {
        (-self.over(side)).max(0) as u8
    }

    pub(crate) fn leads(&self) -> bool {
        self.tricks.trick().is_empty()
    }

    /// Whether South plays last to a trick that this seat is winning.
    pub(crate) fn last_under(&self, seat: Seat) -> bool {
        self.tricks.trick().len() == 3 && self.tricks.winning().unwrap().0 == seat
    }

    pub(crate) fn wins(&self, card: Card) -> bool {
        self.tricks.winning().is_none_or(|(_, best)| card.beats(best))
    }

    pub(crate) fn loses(&self, card: Card) -> bool {
        !self.wins(card)
    }

    pub(crate) fn can_win(&self) -> bool {
        self.legal().into_iter().any(|card| self.wins(card))
    }

    /// Whether South can win this trick and then lead a sure winner to every other.
    pub(crate) fn can_run(&self) -> bool {
        let unbeatable = |card| self.unseen().beating(card).is_empty();
        let runs = |card| self.wins(card) && (self.hand - card).into_iter().all(unbeatable);
        self.legal().into_iter().any(runs)
    }

    pub(crate) fn can_lose(&self) -> bool {
        self.legal().into_iter().any(|card| self.loses(card))
    }
}

/// South's view, from a request with these fields. South deals unless they say otherwise.
pub(crate) fn view(fields: &Value) -> View {
    let mut request = json!({"seat": 0, "dealer": 0, "hand_number": 3, "scores": [100, 100]});
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    View::from_request(request.to_string().as_bytes()).unwrap()
}

pub(crate) fn answer(level: Level, fields: &Value) -> Value {
    let view = view(fields);
    Bot::new(level).act(&view, 0).unwrap().to_json(&view.rules)
}

/// Each of the levels gives one of the accepted answers.
#[track_caller]
pub(crate) fn expect_answer(levels: &[Level], fields: Value, accepted: Value) {
    for &level in levels {
        let action = answer(level, &fields);
        assert!(accepted.as_array().unwrap().contains(&action), "{level} chose {action}: {fields}");
    }
}

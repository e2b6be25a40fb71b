//! A slow, obvious engine over strings, sharing no code with the real one.

use serde_json::{Value, json};

const RANKS: &str = "23456789TJQKA";

pub(crate) struct Slow {
    /// The options, as a record has them.
    rules: Value,
    players: usize,
    sides: usize,
    pub(crate) scores: Vec<i64>,
    pub(crate) bags: Vec<i64>,
    sets: Vec<i64>,
    /// The sides that have a Boston, and those that are under board, in the latest hand.
    bostons: Vec<usize>,
    under_board: Vec<usize>,
    hands: i64,
    /// `Some(None)` is a draw.
    pub(crate) winner: Option<Option<usize>>,
}

impl Slow {
    pub(crate) fn new(mut rules: Value) -> Slow {
        let absent = json!({"twos_out": "clubs-hearts", "sets_in_a_row": true, "ten_value": 200,
            "boston_bonus": 0, "min_bid": 1, "min_table_bid": 0});
        for (key, value) in absent.as_object().unwrap() {
            rules.as_object_mut().unwrap().entry(key).or_insert(value.clone());
        }
        let players = rules["players"].as_u64().unwrap() as usize;
        let sides = if rules["teams"] == "pairs" { players / 2 } else { players };
        let zeros = vec![0; sides];
        let (scores, bags) = (zeros.clone(), zeros.clone());
        let (bostons, under_board) = (Vec::new(), Vec::new());
        Slow {
            rules,
            players,
            sides,
            scores,
            bags,
            sets: zeros,
            bostons,
            under_board,
            hands: 0,
            winner: None,
        }
    }

    /// Every card in play, sorted.
    pub(crate) fn pack(&self) -> Vec<String> {
        let suit = |suit| RANKS.chars().map(move |rank| format!("{rank}{suit}"));
        let mut pack: Vec<String> = "CDHS".chars().flat_map(suit).collect();
        if self.rules["deck"].as_str().unwrap().starts_with("jj") {
            pack.extend(["BJ".into(), "LJ".into()]);
        }
        let twos = match self.rules["twos_out"].as_str().unwrap() {
            "clubs-hearts" => ["2C", "2H", "2D"],
            "diamonds-hearts" => ["2D", "2H", "2C"],
            _ => ["2C", "2D", "2H"],
        };
        for spare in twos.into_iter().chain(["2S", "3C", "3H", "3D", "3S"]) {
            if !pack.len().is_multiple_of(self.shares()) && self.standing_of(spare).1 < 50 {
                pack.retain(|card| card != spare);
            }
        }
        pack.sort();
        pack
    }

    fn shares(&self) -> usize {
        if self.players == 2 { 4 } else { self.players }
    }

    fn bidding_order(&self, hand: &Value) -> Vec<usize> {
        let dealer = hand["dealer"].as_u64().unwrap() as usize;
        let first = if self.rules["dealer_bids_first"] == true { dealer } else { dealer + 1 };
        (0..self.players).map(|place| (first + place) % self.players).collect()
    }

    /// Each bid that binds, in the order made, with who named it and the tricks it undertakes.
    fn contracts(&self, hand: &Value) -> Vec<(usize, i64)> {
        let (order, bids) = (self.bidding_order(hand), &hand["bids"]);
        let blind = |seat: usize| bids[seat].as_str()?.strip_prefix("blind-")?.parse().ok();
        let mut named = Vec::new();
        for (place, &seat) in order.iter().enumerate() {
            let partner = (seat + self.sides) % self.players;
            let is_first = place < self.sides;
            match (blind(seat), blind(partner)) {
                (Some(tricks), _) if is_first => named.push((seat, tricks)),
                (_, Some(tricks)) if is_first => named.push((partner, tricks)),
                (Some(_), _) | (_, Some(_)) => {}
                _ if bids[seat].is_null() || is_first && self.rules["bidding"] == "team" => {}
                _ => named.push((seat, bids[seat].as_i64().unwrap_or(0))),
            }
        }
        named
    }

    /// What the seat of a bot's request may bid, having looked.
    pub(crate) fn open_bids(&self, request: &Value) -> Vec<Value> {
        let (seat, bids) = (request["seat"].as_u64().unwrap() as usize, &request["bids"]);
        let (order, contracts) = (self.bidding_order(request), self.contracts(request));
        let place = order.iter().position(|&each| each == seat).unwrap();
        let partner = (seat + self.sides) % self.players;
        let cards: Vec<&str> = request["hand"].as_str().unwrap().split(' ').collect();
        let most = cards.len() as i64;
        let spades = cards.iter().filter(|card| self.suit(card) == 'S').count() as i64;
        let sum = |of: &dyn Fn(usize) -> bool| -> i64 {
            contracts.iter().filter(|named| of(named.0)).map(|named| named.1).sum()
        };
        let is_last = order[place + 1..].iter().all(|&later| !bids[later].is_null());
        let style = self.rules["bidding"].as_str().unwrap();
        let allowed = |bid: &Value| {
            let (nil, tricks) = (bid == "nil", bid.as_i64().unwrap_or(0));
            let announces = style == "team" && place < self.sides;
            let exists = match tricks {
                _ if nil => self.rules["zero_bid"] == "nil",
                0 => self.rules["zero_bid"] == "plain" || announces,
                _ => style != "free" || tricks >= self.number("min_bid"),
            };
            let board = place < self.sides
                || sum(&|of| of == partner) + tricks >= self.number("min_team_bid");
            let table = !is_last
                || tricks == most
                || sum(&|_| true) + tricks >= self.number("min_table_bid");
            exists
                && match style {
                    "mirror" => tricks == spades,
                    "whiz" => nil || tricks == spades,
                    "suicide" => {
                        (nil || tricks >= 4)
                            && (place < self.sides || (bids[partner] == "nil") != nil)
                    }
                    _ => board && table,
                }
        };
        std::iter::once(json!("nil")).chain((0..=most).map(Value::from)).filter(allowed).collect()
    }

    fn number(&self, key: &str) -> i64 {
        self.rules[key].as_i64().unwrap()
    }

    /// The suit that a card follows, and its height there.
    fn standing_of(&self, card: &str) -> (char, usize) {
        let top: &[&str] = match self.rules["deck"].as_str().unwrap() {
            "jja" => &["BJ", "LJ"],
            "jjda" => &["BJ", "LJ", "2S"],
            "jjdd" => &["BJ", "LJ", "2D", "2S"],
            "deuces" => &["2S", "2D", "2C", "2H"],
            _ => &[],
        };
        match top.iter().position(|&high| high == card) {
            Some(place) => ('S', 100 - place),
            None => (card.chars().nth(1).unwrap(), RANKS.find(&card[..1]).unwrap()),
        }
    }

    fn suit(&self, card: &str) -> char {
        self.standing_of(card).0
    }

    fn lowest_club<'a>(&self, cards: impl Iterator<Item = &'a String>) -> Option<String> {
        cards
            .filter(|card| self.suit(card) == 'C')
            .min_by_key(|card| self.standing_of(card))
            .cloned()
    }

    fn legal(&self, hand: &[String], trick: &[String], before: &[String]) -> Vec<String> {
        let those = |keep: &dyn Fn(char) -> bool| -> Vec<String> {
            hand.iter().filter(|card| keep(self.suit(card))).cloned().collect()
        };
        let first_trick = before.len() < self.players;
        let bound = match self.rules["first_lead"].as_str().unwrap() {
            "lowest-club" => before.is_empty(),
            "all-lowest-clubs" => first_trick,
            _ => false,
        };
        let broken = before.iter().any(|card| self.suit(card) == 'S');
        let wanted = if bound {
            self.lowest_club(hand.iter()).map_or(those(&|suit| suit != 'S'), |club| vec![club])
        } else if let Some(lead) = trick.first() {
            those(&|suit| suit == self.suit(lead))
        } else {
            those(&|suit| suit != 'S' || broken || self.rules["break_spades"] == false)
        };
        if wanted.is_empty() { hand.to_vec() } else { wanted }
    }

    /// Plays a record's hand. Returns who was to play and their sorted choices, for each card.
    pub(crate) fn play(&mut self, hand: &Value) -> Vec<(usize, Vec<String>)> {
        let words = |text: &Value| -> Vec<String> {
            text.as_str().unwrap().split(' ').map(String::from).collect()
        };
        let mut held: Vec<_> = hand["deal"].as_array().unwrap().iter().map(words).collect();
        for pass in hand["passes"].as_array().into_iter().flatten() {
            let from = pass["from"].as_u64().unwrap() as usize;
            held[from].retain(|card| !words(&pass["cards"]).contains(card));
            held[(from + self.sides) % self.players].extend(words(&pass["cards"]));
        }
        let first = (hand["dealer"].as_u64().unwrap() as usize + 1) % self.players;
        let mut leader = first;
        if self.rules["high_bidder_leads"] == true {
            let mut highest = -1;
            for (seat, tricks) in self.contracts(hand) {
                if tricks > highest {
                    (leader, highest) = (seat, tricks);
                }
            }
        }
        if self.rules["first_lead"] != "left" {
            let club = self.lowest_club(held.iter().flatten()).unwrap();
            leader = held.iter().position(|cards| cards.contains(&club)).unwrap();
        }
        let plays = words(&hand["plays"]);
        let mut won = vec![0; self.players];
        let mut choices = Vec::new();
        for trick in plays.chunks(self.players) {
            for (place, card) in trick.iter().enumerate() {
                let seat = (leader + place) % self.players;
                let mut legal = self.legal(&held[seat], &trick[..place], &plays[..choices.len()]);
                legal.sort();
                choices.push((seat, legal));
                held[seat].retain(|other| other != card);
            }
            let worth = |&place: &usize| {
                let (suit, height) = self.standing_of(&trick[place]);
                (suit == 'S', suit == self.suit(&trick[0]), height)
            };
            leader = (leader + (0..self.players).max_by_key(worth).unwrap()) % self.players;
            won[leader] += 1;
        }
        (self.bostons, self.under_board) = (Vec::new(), Vec::new());
        for side in 0..self.sides {
            let seats = self.bidding_order(hand).into_iter();
            let seats: Vec<usize> = seats.filter(|seat| seat % self.sides == side).collect();
            self.score(side, &seats, &hand["bids"], &won);
        }
        self.hands += 1;
        self.test_for_the_end();
        choices
    }

    /// `seats` are the side's, in bidding order.
    fn score(&mut self, side: usize, seats: &[usize], bids: &Value, won: &[i64]) {
        let (ours, all) =
            (seats.iter().map(|&seat| won[seat]).sum::<i64>(), won.iter().sum::<i64>());
        if bids.is_null() {
            self.scores[side] += 10 * ours;
            if self.rules["first_hand_board"] == true && ours < self.number("min_team_bid") {
                self.under_board.push(side);
            }
            return self.count_boston(side, ours == all, false);
        }
        let is_nil = |seat: &usize| bids[seat] == "nil" || bids[seat] == "blind-nil";
        let (nils, others): (Vec<usize>, Vec<usize>) = seats.iter().copied().partition(is_nil);
        let (mut points, mut bags) = (0, 0);
        let mut taken: i64 = others.iter().map(|&seat| won[seat]).sum();
        for seat in nils {
            let value =
                self.number(if bids[seat] == "nil" { "nil_value" } else { "blind_nil_value" });
            points += if won[seat] == 0 { value } else { -value };
            if self.rules["failed_nil"] == "help" && !others.is_empty() {
                taken += won[seat];
            } else if self.rules["failed_nil"] != "ignored" {
                bags += won[seat];
            }
        }
        let (mut set, mut bid_all) = (false, false);
        if let Some(&last) = others.last() {
            let blind =
                bids[last].as_str().map(|bid| bid["blind-".len()..].parse::<i64>().unwrap());
            let contract = match blind {
                Some(contract) => contract,
                None if self.rules["bidding"] == "team" => bids[last].as_i64().unwrap(),
                None => others.iter().map(|&seat| bids[seat].as_i64().unwrap()).sum(),
            };
            (set, bid_all) = (taken < contract, contract == all);
            let times =
                if blind.is_some() && self.rules["blind_bid_doubles_set"] == true { 2 } else { 1 };
            bags += (taken - contract).max(0);
            points += match self.rules["set"].as_str().unwrap() {
                "minus-bid" if set => -10 * times * contract,
                "minus-short" if set => -10 * times * (contract - taken),
                _ if set => 0,
                _ if blind.is_some() => 20 * contract,
                _ if contract >= 10 && self.rules["ten_for_200"] == true => {
                    self.number("ten_value")
                }
                _ => 10 * contract,
            };
        }
        for _ in 0..bags {
            points += self.number("bag_points");
            self.bags[side] += 1;
            if self.rules["bag_limit"] == self.bags[side] {
                points -= self.number("bag_penalty");
                self.bags[side] = 0;
            }
        }
        if self.rules["bags_carry"] == false {
            self.bags[side] = 0;
        }
        if self.rules["sets_to_lose"] != self.sets[side] {
            let kept = if self.rules["sets_in_a_row"] == true { 0 } else { self.sets[side] };
            self.sets[side] = if set { self.sets[side] + 1 } else { kept };
        }
        self.scores[side] += points;
        self.count_boston(side, ours == all, bid_all);
    }

    fn count_boston(&mut self, side: usize, took_all: bool, bid_all: bool) {
        if took_all && (bid_all || self.rules["boston_must_be_bid"] != true) {
            self.scores[side] += self.number("boston_bonus");
            self.bostons.push(side);
        }
    }

    fn test_for_the_end(&mut self) {
        if self.rules["boston"] == true && !self.bostons.is_empty() {
            self.winner = Some(Some(self.bostons[0]));
            return;
        }
        let limit = |key: &str, none: i64| self.rules[key].as_i64().unwrap_or(none);
        let mut able: Vec<usize> =
            (0..self.sides).filter(|&side| self.sets[side] < limit("sets_to_lose", 999)).collect();
        able.retain(|side| !self.under_board.contains(side));
        let ends = able.len() < self.sides
            || self.hands >= limit("hand_limit", 200)
            || self.scores.iter().any(|&score| score >= self.number("target"))
            || self.scores.iter().any(|&score| score <= limit("floor", i64::MIN));
        if able.is_empty() {
            able = (0..self.sides).collect();
        }
        let best = able.iter().map(|&side| self.scores[side]).max().unwrap();
        able.retain(|&side| self.scores[side] == best);
        if ends && able.len() == 1 {
            self.winner = Some(Some(able[0]));
        } else if self.hands == 200 {
            self.winner = Some(None);
        }
    }
}

//! A slow, obvious engine over strings, sharing no code with the real one.

use serde_json::Value;

const RANKS: &str = "23456789TJQKA";

pub(crate) struct Slow {
    /// The options, as a record has them.
    rules: Value,
    players: usize,
    sides: usize,
    pub(crate) scores: Vec<i64>,
    pub(crate) bags: Vec<i64>,
    sets: Vec<i64>,
    hands: i64,
    /// `Some(None)` is a draw.
    pub(crate) winner: Option<Option<usize>>,
}

impl Slow {
    pub(crate) fn new(rules: Value) -> Slow {
        let players = rules["players"].as_u64().unwrap() as usize;
        let sides = if rules["teams"] == "pairs" { players / 2 } else { players };
        let zeros = vec![0; sides];
        let (scores, bags) = (zeros.clone(), zeros.clone());
        Slow { rules, players, sides, scores, bags, sets: zeros, hands: 0, winner: None }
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
        for side in 0..self.sides {
            let seats = (0..self.players).map(|place| (first + place) % self.players);
            let seats: Vec<usize> = seats.filter(|seat| seat % self.sides == side).collect();
            self.score(side, &seats, &hand["bids"], &won);
        }
        self.hands += 1;
        self.test_for_the_end(&won);
        choices
    }

    /// `seats` are the side's, in bidding order.
    fn score(&mut self, side: usize, seats: &[usize], bids: &Value, won: &[i64]) {
        if bids.is_null() {
            self.scores[side] += 10 * seats.iter().map(|&seat| won[seat]).sum::<i64>();
            return;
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
        let mut set = false;
        if let Some(&last) = others.last() {
            let blind =
                bids[last].as_str().map(|bid| bid["blind-".len()..].parse::<i64>().unwrap());
            let contract = match blind {
                Some(contract) => contract,
                None if self.rules["bidding"] == "team" => bids[last].as_i64().unwrap(),
                None => others.iter().map(|&seat| bids[seat].as_i64().unwrap()).sum(),
            };
            set = taken < contract;
            bags += (taken - contract).max(0);
            points += match self.rules["set"].as_str().unwrap() {
                "minus-bid" if set => -10 * contract,
                "minus-short" if set => -10 * (contract - taken),
                _ if set => 0,
                _ if blind.is_some() => 20 * contract,
                _ if contract >= 10 && self.rules["ten_for_200"] == true => 200,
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
            self.sets[side] = if set { self.sets[side] + 1 } else { 0 };
        }
        self.scores[side] += points;
    }

    fn test_for_the_end(&mut self, won: &[i64]) {
        let mut takers =
            (0..self.players).filter(|&seat| won[seat] > 0).map(|seat| seat % self.sides);
        let first = takers.next().unwrap();
        if self.rules["boston"] == true && takers.all(|side| side == first) {
            self.winner = Some(Some(first));
            return;
        }
        let limit = |key: &str, none: i64| self.rules[key].as_i64().unwrap_or(none);
        let mut able: Vec<usize> =
            (0..self.sides).filter(|&side| self.sets[side] < limit("sets_to_lose", 999)).collect();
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

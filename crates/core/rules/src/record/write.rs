//! From a [`Record`] to JSON: a field a line and a hand a line, in a fixed order.

use serde_json::{Value, json};

use super::{Fairness, HandRecord, Record, talk};
use crate::notation::{bid_json, cards_json};
use crate::{Adjustment, DealKey, Rules, Standing};

impl Record {
    pub fn write(&self) -> String {
        let rules = &self.rules;
        let mut object = Object::default();
        object.put("version", Record::VERSION);
        object.put_raw("rules", serde_json::to_string(rules.options()).expect("plain data"));
        if self.start != Standing::default() {
            object.put_raw("start", start(&self.start, rules));
        }
        object.put_list("names", self.names.iter().map(String::as_str));
        if let Some(proof) = &self.fairness {
            object.put_raw("fairness", fairness(proof));
        }
        for (key, value) in &self.extra {
            object.put(key, value.clone());
        }
        object.put_raw("hands", hands(&self.hands, rules));
        if !self.drafts.is_empty() {
            object.put_raw("drafts", hands(&self.drafts, rules));
        }
        if self.stopped {
            object.put("stopped", true);
        }
        format!("{{\n  {}\n}}\n", object.0.join(",\n  "))
    }
}

impl HandRecord {
    /// Its line in a record's `hands`.
    pub fn write(&self, rules: &Rules) -> String {
        hand(self, rules)
    }
}

fn start(start: &Standing, rules: &Rules) -> String {
    let sides = rules.side_count();
    let mut object = Object::default();
    object.put("scores", &start.scores[..sides]);
    object.put("bags", &start.bags[..sides]);
    if start.sets.iter().any(|&sets| sets > 0) {
        object.put("sets", &start.sets[..sides]);
    }
    if start.hands > 0 {
        object.put("hand_number", start.hands);
    }
    object.line()
}

fn fairness(proof: &Fairness) -> String {
    let mut object = Object::default();
    object.put("version", DealKey::VERSION);
    object.put("commitment", proof.commitment.as_str());
    if let Some(key) = &proof.key {
        object.put("key", key.secret());
        object.put_list("nonces", key.nonces().iter().map(String::as_str));
    }
    if proof.from > 0 {
        object.put("from", proof.from);
    }
    object.line()
}

fn hands(hands: &[HandRecord], rules: &Rules) -> String {
    if hands.is_empty() {
        return "[]".into();
    }
    let lines: Vec<String> = hands.iter().map(|one| hand(one, rules)).collect();
    format!("[\n    {}\n  ]", lines.join(",\n    "))
}

fn hand(hand: &HandRecord, rules: &Rules) -> String {
    let cards = |cards: &Vec<_>| cards_json(rules, cards.iter().copied());
    let mut object = Object::default();
    if let Some(at) = hand.at {
        object.put("at", at);
    }
    if let Some(dealer) = hand.dealer {
        object.put("dealer", dealer.0);
    }
    object.put_list("misdeals", hand.misdeals.iter().map(|seat| seat.0));
    if !hand.stock.is_empty() {
        object.put("stock", cards(&hand.stock));
    }
    object.put_list("draws", hand.draws.iter().map(|draw| draw.to_json(rules)));
    object.put_list("deal", hand.deal.iter().map(cards));
    object.put_list("face_down", hand.face_down.iter().map(|seat| seat.0));
    if hand.by_side {
        object.put("by_side", true);
    }
    object.put_list("bids", hand.bids.iter().map(|bid| bid.map(bid_json)));
    object.put_list("possibles", hand.possibles.iter().copied());
    object.put_list("talk", hand.talk.iter().map(talk::write));
    let passes =
        hand.passes.iter().map(|(from, given)| json!({"from": from, "cards": cards(given)}));
    object.put_list("passes", passes);
    if hand.is_dealt() || !hand.plays.is_empty() {
        object.put("plays", cards(&hand.plays));
    }
    object.put_list("tricks", hand.tricks.iter().copied());
    let adjustments = hand.adjustments.iter().map(|Adjustment { side, label, points, tricks }| {
        json!({"side": side, "label": label, "points": points, "tricks": tricks})
    });
    object.put_list("adjustments", adjustments);
    object.line()
}

/// The members of a JSON object in the order put, which a `Value` would sort.
#[derive(Default)]
struct Object(Vec<String>);

impl Object {
    fn put_raw(&mut self, key: &str, json: String) {
        self.0.push(format!("{}: {json}", Value::from(key)));
    }

    fn put(&mut self, key: &str, value: impl Into<Value>) {
        self.put_raw(key, value.into().to_string());
    }

    /// An empty list is left out.
    fn put_list(&mut self, key: &str, items: impl ExactSizeIterator<Item = impl Into<Value>>) {
        if items.len() > 0 {
            self.put(key, items.collect::<Value>());
        }
    }

    fn line(&self) -> String {
        format!("{{{}}}", self.0.join(", "))
    }
}

//! `spades replay`: checks a record and prints its score sheet.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use spades_rules::{Bid, Game, HandRecord, LineKind, Record, Rules, ScoredHand, Seat, Side};

use crate::input::read_match;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The match record, or - for standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (record, game) = read_match(&args.file)?;
    let replay = Replay { record, game };
    let text = if args.json { replay.json().to_string() } else { replay.text() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

struct Replay {
    record: Record,
    game: Game,
}

impl Replay {
    fn json(&self) -> Value {
        let rules = self.game.rules();
        let sides = rules.side_count();
        let hand = |hand: &ScoredHand| {
            json!({
                "dealer": hand.auction.dealer(),
                "tricks": hand.tricks[..rules.players()],
                "side_tricks": rules.sides().map(|side| taken(rules, hand, side)).collect::<Value>(),
                "adjustments": hand.adjustments,
                "points": rules.sides().map(|side| hand.points(side)).collect::<Value>(),
                "scores": hand.after.scores[..sides],
                "bags": hand.after.bags[..sides],
            })
        };
        let (turn, legal) = self.record.turn(&self.game).unzip();
        json!({
            "hands": self.game.sheet().iter().map(hand).collect::<Value>(),
            "scores": self.game.standing().scores[..sides],
            "bags": self.game.standing().bags[..sides],
            "over": self.game.outcome().is_some(),
            "winner": self.game.outcome().and_then(|outcome| outcome.winner),
            "turn": turn,
            "legal": legal.iter().flatten().map(|action| action.to_json(rules)).collect::<Value>(),
            "drafts": self.record.drafts.len(),
            "commitment": self.record.fairness.as_ref().map(|fairness| &fairness.commitment),
            "deals_verified": self.deals_verified(),
        })
    }

    fn text(&self) -> String {
        let mut lines = self.sheet();
        lines.push(String::new());
        lines.push(self.state());
        if let drafts @ 1.. = self.record.drafts.len() {
            lines.push(format!("Draft hands, kept but not scored: {drafts}."));
        }
        if let Some(fairness) = &self.record.fairness {
            let (verified, all) = (self.deals_verified(), self.game.hand_count());
            lines.push(match fairness.key {
                Some(_) => format!("Deals verified against the key: {verified} of {all}."),
                None => "The deal key is not revealed, so the deals are not verified.".into(),
            });
            lines.push(format!("Commitment: {}", printable(&fairness.commitment)));
        }
        lines.join("\n")
    }

    /// A replay that succeeds has verified every hand that the key dealt.
    fn deals_verified(&self) -> usize {
        let revealed = self.record.fairness.as_ref().filter(|fairness| fairness.key.is_some());
        revealed.map_or(0, |fairness| self.game.hand_count().saturating_sub(fairness.from))
    }

    fn sheet(&self) -> Vec<String> {
        let rules = self.game.rules();
        let names: Vec<String> = rules.sides().map(|side| self.side_name(side)).collect();
        let width = names.iter().map(|name| name.chars().count()).fold(4, usize::max);
        let row = |[hand, side, bids, tricks, points, score, bags]: [&str; 7]| {
            format!(
                "{hand:>5}  {side:width$}  {bids:21}  {tricks:7}  {points:>6}  {score:>6}  {bags:>4}"
            )
        };
        let mut lines = vec![row(["Hand", "Side", "Bids", "Tricks", "Points", "Score", "Bags"])];
        let start = &self.record.start;
        for (side, name) in rules.sides().zip(&names).filter(|_| *start != Default::default()) {
            let (score, bags) = (start.scores[side].to_string(), start.bags[side].to_string());
            lines.push(row(["start", name, "", "", "", &score, &bags]));
        }
        for (hand, written) in self.game.sheet().iter().zip(&self.record.hands) {
            for (side, name) in rules.sides().zip(&names) {
                let cells = row([
                    &if side.index() == 0 { hand.after.hands.to_string() } else { String::new() },
                    name,
                    &bids(rules, hand, written, side),
                    &tricks(rules, hand, written, side),
                    &format!("{:+}", hand.points(side)),
                    &hand.after.scores[side].to_string(),
                    &hand.after.bags[side].to_string(),
                ]);
                let rulings = hand
                    .lines(rules, side)
                    .into_iter()
                    .filter(|line| line.kind == LineKind::Adjustment);
                let rulings = rulings.map(|line| match line.points {
                    0 => format!("  {}", printable(&line.text)),
                    points => format!("  {} {points:+}", printable(&line.text)),
                });
                lines.push(cells + &rulings.collect::<String>());
            }
        }
        lines
    }

    fn state(&self) -> String {
        if let Some(outcome) = self.game.outcome() {
            return outcome.winner.map_or("Match over: a draw.".into(), |side| {
                format!("Match over. Winner: {}.", self.side_name(side))
            });
        }
        let Some((seat, legal)) = self.record.turn(&self.game) else {
            return "The match goes on.".into();
        };
        let legal: Vec<String> = legal
            .iter()
            .map(|action| action.to_json(self.game.rules()).to_string().replace('"', ""))
            .collect();
        match legal.as_slice() {
            [] => format!("To act: {}.", self.seat_name(seat)),
            _ => format!("To act: {}. Legal: {}", self.seat_name(seat), legal.join(" ")),
        }
    }

    fn side_name(&self, side: Side) -> String {
        let seats = self.game.rules().seats_of(side);
        seats.map(|seat| self.seat_name(seat)).collect::<Vec<_>>().join(" & ")
    }

    fn seat_name(&self, seat: Seat) -> String {
        match self.record.names.get(seat.index()).filter(|name| !name.trim().is_empty()) {
            Some(name) => printable(&name.chars().take(40).collect::<String>()),
            None if self.game.rules().players() == 4 => {
                ["South", "West", "North", "East"][seat.index()].into()
            }
            None => seat.to_string(),
        }
    }
}

/// Each partner's bid, or the one contract that they made together.
fn bids(rules: &Rules, hand: &ScoredHand, written: &HandRecord, side: Side) -> String {
    let own = |seat: Seat| {
        let is_written = written.bids.get(seat.index()).is_some_and(Option::is_some);
        Some(hand.auction.own_bid(rules, seat).filter(|_| is_written)?.to_string())
    };
    let blind = rules
        .seats_of(side)
        .find_map(|seat| hand.auction.bid(seat).filter(|bid| matches!(bid, Bid::Blind(_))));
    match rules.seats_of(side).map(own).collect::<Option<Vec<_>>>() {
        Some(each) => each.join(", "),
        None => {
            let contract = blind.or(hand.auction.contract(rules, side).map(Bid::Tricks));
            contract.map_or("-".into(), |contract| contract.to_string())
        }
    }
}

/// Each partner's tricks, or their side's if only that was counted.
fn tricks(rules: &Rules, hand: &ScoredHand, written: &HandRecord, side: Side) -> String {
    if rules.seats_of(side).any(|seat| written.tricks.get(seat.index()) == Some(&None)) {
        return taken(rules, hand, side).to_string();
    }
    rules.seats_of(side).map(|seat| hand.tricks[seat].to_string()).collect::<Vec<_>>().join(", ")
}

fn taken(rules: &Rules, hand: &ScoredHand, side: Side) -> u8 {
    rules.seats_of(side).map(|seat| hand.tricks[seat]).sum()
}

/// A record's text must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

//! The coach's findings in a player's words.

use spades_rules::{Action, Bid, Rules, Seat};

use crate::reason::percent;
use crate::{Choice, Comparison, Evidence, Fact, Hope, Reason, Verdict, Yardstick};

/// The names and words of one table.
#[derive(Clone, Debug)]
pub struct Wording {
    rules: Rules,
    names: Vec<String>,
    trick: &'static str,
}

impl Wording {
    /// `names` go by seat. A seat with none is called by its number.
    pub fn new(rules: Rules, names: Vec<String>) -> Wording {
        Wording { rules, names, trick: "trick" }
    }

    /// Whether to say "book" for a trick.
    #[must_use]
    pub fn with_books(self, books: bool) -> Wording {
        Wording { trick: if books { "book" } else { "trick" }, ..self }
    }

    /// `Q♠`, `Bid 3`, `Nil`, `Keep`.
    pub fn action(&self, action: Action) -> String {
        match action {
            Action::Play(card) | Action::Pass(card) => self.rules.face(card).short_name(),
            Action::Bid(Bid::Tricks(tricks)) => format!("Bid {tricks}"),
            Action::Bid(bid) => bid.name(),
            Action::Announce { sure, possible } => Bid::Tricks(sure).name_with(possible),
            Action::Keep => "Keep".into(),
            Action::Discard => "Discard".into(),
            Action::Look => "Look".into(),
            Action::Misdeal => "Misdeal".into(),
        }
    }

    pub fn reason(&self, reason: &Reason) -> String {
        match *reason {
            Reason::Said(ref words) => words.replace("trick", self.trick),
            Reason::AllEqual => "It makes no difference: every choice comes out the same.".into(),
            Reason::Found(None, evidence) => self.evidence(evidence),
            Reason::Found(Some(fact), Evidence::MorePoints(_)) => self.fact(fact),
            Reason::Found(Some(fact), evidence) => {
                format!("{} {}", self.fact(fact), self.evidence(evidence))
            }
        }
    }

    /// `Best`, `Equal`, `About equal`, `−12 points`, `41% to win`.
    pub fn comparison(&self, choice: &Choice, yardstick: Yardstick) -> String {
        let chance = percent(choice.chance);
        match (choice.comparison, yardstick) {
            (Comparison::Best, Yardstick::Points) => "Best".into(),
            (Comparison::Best, Yardstick::Match) => format!("Best, {chance}% to win"),
            (Comparison::Equal, _) => "Equal".into(),
            (Comparison::Close, _) => "About equal".into(),
            (Comparison::Worse, Yardstick::Points) => format!("−{}", points(choice.loss)),
            (Comparison::Worse, Yardstick::Match) => format!("{chance}% to win"),
        }
    }

    /// `12 points`, `8% of the match`.
    pub fn cost(&self, verdict: &Verdict) -> String {
        match verdict.advice.yardstick {
            Yardstick::Points => points(verdict.loss),
            Yardstick::Match => format!("{}% to win", percent(verdict.chance_loss)),
        }
    }

    fn name(&self, seat: Seat) -> String {
        self.names.get(seat.index()).cloned().unwrap_or_else(|| format!("Seat {}", seat.index()))
    }

    fn fact(&self, fact: Fact) -> String {
        let trick = self.trick;
        let whose = |seat| match self.name(seat) {
            name if name == "You" => "Your".to_owned(),
            name => name + "'s",
        };
        match fact {
            Fact::CoversNil(seat) => {
                format!("{} Nil is winning this {trick}: cover it.", whose(seat))
            }
            Fact::StaysUnderNil(seat) => {
                format!("{} Nil is winning this {trick}: stay under it.", whose(seat))
            }
            Fact::KeepsNil => format!("It cannot take this {trick}, so the Nil stands."),
            Fact::LeadsVoid(seat) => {
                format!("{} Nil is out of this suit, and can throw a risky card.", whose(seat))
            }
            Fact::SureWinner(0) => format!("It is sure to take this {trick}."),
            Fact::SureWinner(needed) => {
                format!("It is sure to take this {trick}, and the contract needs {needed} more.")
            }
            Fact::LeavesToPartner(seat) => format!("{} card is winning: leave it be.", whose(seat)),
            Fact::Ducks => format!("The contract is made: let this {trick} go."),
            Fact::Trumps => format!("With none of the suit led, trump the {trick}."),
            Fact::TopOfSuit => "No higher card of this suit is out.".into(),
            Fact::BestSoFar => format!("It beats every card in this {trick} so far."),
            Fact::HoldsBack => format!("It saves a stronger card for a later {trick}."),
            Fact::LeadsLow => "It leads low, and keeps the higher cards of the suit.".into(),
            Fact::MakesVoid => {
                "It is the last of its suit in hand, so a spade can trump that suit.".into()
            }
            Fact::CannotWin => format!("No card in hand can take this {trick}."),
        }
    }

    fn evidence(&self, evidence: Evidence) -> String {
        match evidence {
            Evidence::Nil(chance) => format!("Makes Nil {}.", in_ten(chance)),
            Evidence::Bid { halves, made, higher } => {
                let tricks = match halves {
                    0 | 1 => format!("less than a {}", self.trick),
                    2 => format!("about 1 {}", self.trick),
                    _ => format!(
                        "about {}{} {}s",
                        halves / 2,
                        ["", "½"][usize::from(halves % 2)],
                        self.trick
                    ),
                };
                let made = match higher {
                    Some(higher) => format!("{made}% of the time, against {higher}% with one more"),
                    None => in_ten(made),
                };
                format!("This hand takes {tricks}, and the contract is made {made}.")
            }
            Evidence::Likelier { hope, chances: [its, other], rival } => {
                let does = match hope {
                    Hope::Contract => "Makes the contract",
                    Hope::Nil => "Makes the Nil",
                    Hope::PartnersNil => "Saves partner's Nil",
                    Hope::Set => "Sets an opponent",
                    Hope::BreakNil => "Breaks an opponent's Nil",
                    Hope::Match => "Wins the match",
                };
                format!("{does} {its}% of the time, against {other}% for {}.", self.action(rival))
            }
            Evidence::FewerBags(rival) => format!("Takes fewer bags than {}.", self.action(rival)),
            Evidence::MorePoints(rival) => {
                format!("Over many deals, it scores better than {}.", self.action(rival))
            }
            Evidence::AllClose => "The choices are all about as good.".into(),
            Evidence::Equal(other) => format!("{} is just as good.", self.action(other)),
            Evidence::Close(other) => format!("{} is about as good.", self.action(other)),
        }
    }
}

/// Whole numbers keep float formatting out of the table's download.
fn points(loss: f32) -> String {
    match (loss + 0.5) as u32 {
        1 => "1 point".into(),
        points => format!("{points} points"),
    }
}

fn in_ten(percent: u8) -> String {
    match (percent + 5) / 10 {
        0 => "hardly ever".into(),
        1 => "about 1 time in 10".into(),
        10 => "almost every time".into(),
        times => format!("about {times} times in 10"),
    }
}

//! The coach's findings in a player's words.

use spades_bots::{Finding, Gain, Speaker};
use spades_rules::{Action, Rules, Seat, Side};

use crate::cause::{Setback, Why};
use crate::{Cause, Choice, Comparison, Reason, Verdict, Yardstick};

/// The names and words of one table.
#[derive(Clone, Debug)]
pub struct Wording {
    rules: Rules,
    speaker: Speaker,
}

impl Wording {
    /// `names` go by seat. A seat with none is called partner, an opponent, or by its number.
    pub fn new(rules: Rules, names: Vec<String>) -> Wording {
        Wording { rules, speaker: Speaker::new(rules, names) }
    }

    /// Whether to say "book" for a trick.
    #[must_use]
    pub fn with_books(self, books: bool) -> Wording {
        Wording { speaker: self.speaker.with_books(books), ..self }
    }

    /// `Q♠`, `Bid 3`, `Nil`, `Keep`.
    pub fn action(&self, action: Action) -> String {
        self.speaker.action(action)
    }

    pub fn reason(&self, reason: &Reason) -> String {
        let words = match reason {
            Reason::Given(explanation) => return self.speaker.explain(explanation),
            Reason::Said(words) => words.clone(),
            Reason::AllEqual => Finding::Equals.to_string(),
            Reason::Found(None, evidence) => evidence.finding().to_string(),
            Reason::Found(Some(fact), evidence) => {
                format!("{} {}", fact.reason(), evidence.finding())
            }
        };
        self.speaker.fill(&words, &[])
    }

    /// The best choice's reason, set against the choice that was made and not against another.
    pub fn verdict(&self, verdict: &Verdict) -> String {
        let mut reason = verdict.advice.reason.clone();
        if let (Reason::Given(explanation), Some(gain)) = (&mut reason, shortfall(verdict)) {
            explanation.gain = Some(gain);
        }
        self.waste(verdict).into_iter().fold(self.reason(&reason), |all, one| all + " " + &one)
    }

    /// What is wrong with the choice that was made, beyond what the best one's reason says.
    pub fn note(&self, verdict: &Verdict) -> Option<String> {
        let said = verdict.advice.reason.explanation().and_then(|it| it.gain);
        let gain = shortfall(verdict).filter(|&gain| Some(gain) != said);
        let gain = gain.map(|gain| self.speaker.gain(verdict.advice.best, gain));
        self.waste(verdict).into_iter().chain(gain).reduce(|all, one| all + " " + &one)
    }

    fn waste(&self, verdict: &Verdict) -> Option<String> {
        let lower = Action::Play(verdict.choice()?.cheaper?);
        let [high, low] = [verdict.action, lower].map(|it| self.action(it));
        Some(format!("{high} is thrown away: {low} does the same job."))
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

    /// `12 points`, `8% to win`.
    pub fn cost(&self, verdict: &Verdict) -> String {
        match verdict.advice.yardstick {
            Yardstick::Points => points(verdict.loss),
            Yardstick::Match => format!("{}% to win", percent(verdict.chance_loss)),
        }
    }

    /// One sentence.
    pub fn cause(&self, cause: &Cause) -> String {
        let name = |seat: Seat| self.speaker.name(Some(seat), &seat.to_string());
        let card = |card| self.action(Action::Play(card));
        let side = |side: Side| {
            let mut names = Vec::from_iter(self.rules.seats_of(side).map(name));
            names.sort_by_key(|name| name != "you");
            names.join(" and ")
        };
        let (what, who) = match cause.setback {
            Setback::Set(of) => ("Set for {who}", side(of)),
            Setback::Nil(seat) => ("Failed Nil for {who}", name(seat)),
            Setback::Penalty(of) => ("Bag penalty for {who}", side(of)),
        };
        let mut other = String::new();
        let why = match cause.why {
            Why::Choice { trick, best, gain } => {
                let when = trick.map_or("in the bidding".into(), |it| format!("at trick {it}"));
                let gain = self.speaker.gain(best, gain).replacen("A bid", "a bid", 1);
                format!("{when}, {}", gain.trim_end_matches('.'))
            }
            Why::NeedlessNil { best, by } => {
                let what = if by == Yardstick::Match { "score" } else { "hand" };
                format!("the {what} called for {}, and not for Nil", self.speaker.choice(best))
            }
            Why::Cut { trick, winner, by } => {
                other = name(by);
                format!("bad luck, as {} was cut by {{other}} at trick {trick}", card(winner))
            }
            Why::Unlucky { made } => {
                format!(
                    "bad luck, as no reviewed choice was to blame and the bid is made {made}% of the time"
                )
            }
            Why::Crowded { total } => {
                format!("the table bid {total} with only {} tricks to win", self.rules.hand_size())
            }
            Why::Short { seat, bid, took } => {
                other = seat.map_or("the side".into(), name);
                format!("{{other}} bid {bid} and took only {took}")
            }
            Why::Ducked { trick, won, loser } => {
                format!("{} won trick {trick}, where {} would have lost", card(won), card(loser))
            }
            Why::Uncovered { trick, won, by, cover } => {
                other = name(by);
                let (won, cover) = (card(won), card(cover));
                format!("{won} won trick {trick}, which {{other}} could have covered with {cover}")
            }
            Why::Won { trick, won, lower: Some(lower) } => {
                format!("{} won trick {trick}, with {} still in hand", card(won), card(lower))
            }
            Why::Won { trick, won, lower: None } => {
                format!(
                    "{} won trick {trick}, though it was the lowest of its suit in hand",
                    card(won)
                )
            }
            Why::Bags { carried, taken } => {
                format!("{taken} more came on top of the {carried} carried into the hand")
            }
        };
        self.speaker.fill(&format!("{what}: {why}."), &[("who", who), ("other", other)])
    }
}

/// That the best choice scores more goes without saying.
fn shortfall(verdict: &Verdict) -> Option<Gain> {
    verdict.choice()?.shortfall.filter(|gain| !matches!(gain.finding, Finding::Points(_)))
}

fn percent(chance: f32) -> u8 {
    (chance * 100.0 + 0.5) as u8
}

/// Whole numbers keep float formatting out of the table's download.
fn points(loss: f32) -> String {
    match (loss + 0.5) as u32 {
        1 => "1 point".into(),
        points => format!("{points} points"),
    }
}

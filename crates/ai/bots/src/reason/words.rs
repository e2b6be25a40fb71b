//! Reasons in a player's words. They serve as a hint for a player and as a bot's account of itself.
//!
//! A name never begins a sentence or takes a verb, so that "you" can stand for one.

use std::fmt;

use spades_rules::{Action, Bid, Card, Rules, Seat, Suit};

use super::count::{Count, Source};
use super::explanation::{Detail, Difference, Named};
use super::{Aim, Convention, Explanation, Finding, Gain, Goal, Reason, Tactic};

/// The names and words of one table.
#[derive(Clone, Debug, Default)]
pub struct Speaker {
    rules: Rules,
    names: Vec<String>,
    books: bool,
}

impl Speaker {
    /// `names` go by seat. A seat with none is called partner, or an opponent.
    pub fn new(rules: Rules, names: Vec<String>) -> Speaker {
        Speaker { rules, names, books: false }
    }

    /// Whether to say "book" for a trick.
    #[must_use]
    pub fn with_books(self, books: bool) -> Speaker {
        Speaker { books, ..self }
    }

    /// `Q♠`, `Bid 3`, `Nil`, `Keep`.
    pub fn action(&self, action: Action) -> String {
        match action {
            Action::Play(card) | Action::Pass(card) => self.card(card),
            Action::Bid(Bid::Tricks(tricks)) => format!("Bid {tricks}"),
            Action::Bid(bid) => bid.name(),
            Action::Announce { sure, possible } => Bid::Tricks(sure).name_with(possible),
            Action::Keep => "Keep".into(),
            Action::Discard => "Discard".into(),
            Action::Look => "Look".into(),
            Action::Misdeal => "Misdeal".into(),
        }
    }

    /// The same within a sentence: `Q♠`, `a bid of 3`, `Nil`.
    pub fn choice(&self, action: Action) -> String {
        match action {
            Action::Bid(Bid::Tricks(tricks)) => format!("a bid of {tricks}"),
            Action::Look => "looking".into(),
            _ => self.action(action),
        }
    }

    /// The name within a sentence, or `unnamed`.
    pub fn name(&self, seat: Option<Seat>, unnamed: &str) -> String {
        match seat.and_then(|seat| self.names.get(seat.index())) {
            Some(name) if name == "You" => "you".into(),
            name => name.map_or(unnamed, String::as_str).into(),
        }
    }

    /// `your`, `Sam's`.
    pub fn whose(&self, seat: Option<Seat>, unnamed: &str) -> String {
        match self.name(seat, unnamed) {
            name if name == "you" => "your".into(),
            name => name + "'s",
        }
    }

    /// Puts each of `names` in the place of its key in braces, and uses the table's word for a trick.
    pub fn fill(&self, template: &str, names: &[(&str, String)]) -> String {
        // Piece by piece, so that nothing in a name is taken for a key or a trick.
        let piece = |(at, text): (usize, &str)| match names.iter().find(|it| it.0 == text) {
            Some((_, name)) if at % 2 == 1 => name.clone(),
            _ if self.books => text.replace("trick", "book"),
            _ => text.into(),
        };
        template.split(['{', '}']).enumerate().map(piece).collect()
    }

    pub fn explain(&self, explanation: &Explanation) -> String {
        let Explanation { action, reason, gain, detail } = explanation;
        let mut named = Named::default();
        let mut sentences = match (detail, *reason) {
            (_, Reason::Play(Tactic::Other, Goal::Tricks)) => {
                "No plan picks out one card here.".into()
            }
            (&Detail::Card(card), Reason::Play(tactic, goal)) => {
                named = card;
                format!("{} {}", plan(goal, Some(card)), self::tactic(tactic))
            }
            (Detail::Count(count, difference), _) => {
                let rest = after_count(*reason, *gain).into_iter();
                let rest =
                    difference.map(self::difference).map(String::from).into_iter().chain(rest);
                rest.fold(self.count(count), |all, one| all + " " + &one)
            }
            (Detail::Risks(risks), _) => format!("{} {}", self.risks(risks), template(*reason)),
            (_, Reason::Forced) if matches!(action, Action::Play(_)) => {
                "It is the only legal card.".into()
            }
            (_, Reason::Forced) if matches!(action, Action::Bid(_)) => {
                "It is the only legal bid.".into()
            }
            _ => template(*reason),
        };
        if let Some(Gain { finding, rival }) = *gain {
            sentences = format!("{sentences} {}", found(finding, &self.choice(rival)));
        }
        self.with_names(&sentences, named)
    }

    /// What `action` was found to do better than its rival, as a sentence.
    pub fn gain(&self, action: Action, gain: Gain) -> String {
        let words = found(gain.finding, &self.choice(gain.rival));
        let subject = match action {
            Action::Bid(Bid::Tricks(tricks)) => format!("A bid of {tricks} "),
            _ => self.action(action) + " ",
        };
        self.fill(&words.replacen("It ", &subject, 1), &[])
    }

    fn with_names(&self, template: &str, named: Named) -> String {
        let names = [
            ("partner", self.name(named.partner, "partner")),
            ("partner's", self.whose(named.partner, "partner")),
            ("nil's", self.whose(named.nil, "an opponent")),
            ("cutter", self.name(named.cutter, "an opponent")),
            ("suit", named.suit.map_or("the suit", Suit::name).into()),
        ];
        self.fill(template, &names)
    }

    fn card(&self, card: Card) -> String {
        self.rules.face(card).short_name()
    }

    /// `Count 4½: A♠, K♠ and the fourth spade; A♥; half for K♦.`
    fn count(&self, count: &Count) -> String {
        let name = |&(source, _): &(Source, u8)| match source {
            Source::Card(card) => self.card(card),
            Source::Length(length) => format!("the {} spade", ordinal(length)),
            Source::Cut(suit) => format!("a cut in {}", suit.name()),
        };
        let (whole, half): (Count, Count) = count.iter().partition(|&&(_, halves)| halves == 2);
        let by_suit = whole.chunk_by(|a, b| a.0.suit() == b.0.suit());
        let of_suit = |suit: &[(Source, u8)]| {
            // "the fourth, the fifth and the sixth spade"
            let words = list(suit.iter().map(name));
            words.replacen(" spade", "", words.matches(" spade").count().saturating_sub(1))
        };
        let mut parts = Vec::from_iter(by_suit.map(of_suit));
        if !half.is_empty() {
            let each = if half.len() > 1 { " each" } else { "" };
            parts.push(format!("half{each} for {}", list(half.iter().map(name))));
        }
        match 2 * whole.len() + half.len() {
            0 => "No card here counts for a trick.".into(),
            halves => format!("The count is {}: {}.", in_halves(halves), parts.join("; ")),
        }
    }

    fn risks(&self, risks: &[Card]) -> String {
        let cards = list(risks.iter().map(|&card| self.card(card)));
        match risks.len() {
            0 => "Every suit has low cards to duck with.".into(),
            1 => format!("The one real risk is {cards}."),
            _ => format!("The risks are {cards}."),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Speaker::default().with_names(&template(*self), Named::default()))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Reason::Found(*self).fmt(f)
    }
}

fn template(reason: Reason) -> String {
    String::from(match reason {
        Reason::Forced => "The rules allow nothing else.",
        Reason::Random => "Chosen at random.",
        Reason::StandingIn => "A stand-in does not risk a Nil for an absent player.",
        Reason::Keep => "This card is better than the average unseen one.",
        Reason::Discard => "The next card is likely to be better than this one.",
        Reason::Look => "A blind bid is not worth the risk at this score.",
        Reason::BidBlind => "At this score, a blind bid gives the best chance of the match.",
        Reason::Misdeal => "The hand is weak, and the rules allow a fresh deal.",
        Reason::LeastAllowed => "No lower number is allowed.",
        Reason::EnoughToWin => "Making this much should win the match, so why risk more?",
        Reason::PassDanger => "This card is a danger to the Nil, so it goes to partner.",
        Reason::PassLow => "A low card is the safest gift for a Nil.",
        Reason::Counted(tricks) => {
            return format!("Counting every high card and long spade gives {tricks}.");
        }
        Reason::Worth(tricks) => return format!("The hand is worth {}.", about(tricks)),
        Reason::WorthTogether(tricks) => {
            return format!("The two hands together are worth {}.", about(tricks));
        }
        Reason::Stretch(_) => "The score calls for more than the cards are worth.",
        Reason::Nil(..=45) => "Nil is a long shot, but here any other bid looks worse.",
        Reason::Nil(percent) => return found(Finding::Nil(percent), ""),
        Reason::Found(finding) => return found(finding, "the main alternative"),
        Reason::Play(how, goal) => return format!("{} {}", plan(goal, None), tactic(how)),
    })
}

/// What a bid's reason adds to its count.
fn after_count(reason: Reason, gain: Option<Gain>) -> Option<String> {
    match (reason, gain.map(|gain| gain.finding)) {
        (Reason::Worth(_) | Reason::LeastAllowed | Reason::Found(Finding::Instinct), _) => None,
        (Reason::Found(Finding::Bid(..)), Some(Finding::Aim(..) | Finding::Nil(_))) => None,
        _ => Some(template(reason)),
    }
}

fn difference(difference: Difference) -> &'static str {
    match difference {
        Difference::Spades => "The rules tie the number to the spades held.",
        Difference::Together => "Partner's tricks make up the rest.",
        Difference::Caution => "Bidding under it allows for a card that fails.",
        Difference::Score => "But the score decides this bid.",
        Difference::Playouts => "Played out, the hand takes a little more.",
        Difference::Least => "No lower number is allowed.",
        Difference::Covering => "Covering a Nil brings extra tricks.",
        Difference::HighBids => "The bids so far are high, so tricks will be scarce.",
        Difference::Attacking => "A lower bid leaves room to duck under their Nil.",
        Difference::LowBids => "The bids so far are low, which leaves tricks to spare.",
    }
}

fn plan(goal: Goal, named: Option<Named>) -> String {
    let title = match goal {
        Goal::Tricks => "Playing for tricks",
        Goal::Contract => "Making the bid",
        Goal::Set => "Going for the set",
        Goal::FreeBags => "Taking tricks, since bags cost nothing",
        Goal::Sweep => "Going for every trick, to win the match",
        Goal::AvoidBags => "Ducking bags",
        Goal::FeedBags => "Feeding them bags",
        Goal::StayOut => "Leaving tricks to {partner}, since a failed Nil's do not count",
        Goal::Nil => "Keeping the Nil",
        Goal::Cover => "Covering {partner's} Nil",
        Goal::BreakNil => "Breaking {nil's} Nil",
    };
    let Some(Named { number, left, wins, .. }) = named else { return format!("{title}.") };
    let is_all = number == u16::from(left);
    match goal {
        Goal::Nil if wins => "The Nil is lost here.".into(),
        Goal::Contract if is_all => format!("{title}: every trick is needed."),
        Goal::Contract => format!("{title}: {number} more needed."),
        Goal::Set if is_all => format!("{title}: they need every trick left."),
        Goal::Set => format!("{title}: they need {number} of the last {left}."),
        Goal::AvoidBags if number == 0 => format!("{title}: the bid is made."),
        Goal::AvoidBags if number <= left.into() => {
            format!("{title}: the bid needs {number} more.")
        }
        Goal::FeedBags if number > 0 => format!("{title}: they have {number}."),
        _ => format!("{title}."),
    }
}

fn tactic(tactic: Tactic) -> &'static str {
    match tactic {
        Tactic::Cash => "Nothing higher is out in {suit}, so cash it.",
        Tactic::DrawTrumps => "The top spade wins, and draws trumps.",
        Tactic::ForceTrumps => "A spade lead draws trumps, leaving them fewer to cut with.",
        Tactic::LeadForTrump => "With {partner} out of {suit}, this lead offers a cut.",
        Tactic::ForceCut => "With {cutter} cutting {suit}, winning this costs them a spade.",
        Tactic::AvoidCut => "With {cutter} cutting {suit}, lead another suit.",
        Tactic::LeadSequence => "Leading from touching high cards sets up the next one.",
        Tactic::DriveOut => "It wins, or drives out a higher card.",
        Tactic::LeadShort => "Running out of {suit} allows a cut later.",
        Tactic::LeadLow => "A low lead keeps the better cards for later.",
        Tactic::LeadHigh => "A high lead gives {partner} room to get under it.",
        Tactic::LeadVoid => "With {partner} out of {suit}, a risky card can be thrown.",
        Tactic::LeadToLose => "A higher card is out, so this lead can give the trick away.",
        Tactic::LeadMiddle => "This can still be beaten, and a lower card is kept for ducking.",
        Tactic::LeadUnder => "A low lead may force the Nil to play over it.",
        Tactic::CashOut => "Nothing higher is out in {suit}, so it goes now rather than last.",
        Tactic::WinCheaply => "It is the cheapest card that beats those played.",
        Tactic::PlayTop => "Nothing higher is out in {suit}, so play it.",
        Tactic::PlayHigh => "A high card is harder for those still to play to beat.",
        Tactic::WinHigh => "Take the trick with a high card, and keep the low ones for later.",
        Tactic::Trump => "Cut with the lowest spade that wins.",
        Tactic::TrumpHigh => "With {cutter} out of {suit} too, cut high.",
        Tactic::Overtake => "The Nil is winning this trick, so overtake it.",
        Tactic::Secure => "An opponent could still beat {partner's} card, so go over it.",
        Tactic::TakeLead => "Going over {partner's} card takes the lead.",
        Tactic::PartnerWinning => "With {partner} winning, a spare card will do.",
        Tactic::CannotWin => "Nothing in hand wins this trick, so a spare card goes.",
        Tactic::NoWayUnder => "Every card beats {partner's}, so the lowest goes.",
        Tactic::LeaveToPartner => "With {partner} still to play, save the spade.",
        Tactic::SecondHandLow => "With {partner} still to play, save the high card.",
        Tactic::MakeVoid => "Throwing from short {suit} prepares a cut.",
        Tactic::Shield => "Going up gives {partner} more room to get under.",
        Tactic::SaveCover => "A low card goes, and better ones are kept for cover.",
        Tactic::KeepLow => "A higher card goes, and the low ones are kept for later.",
        Tactic::Wait => "Let this one go, and keep the better cards for later tricks.",
        Tactic::Duck => "Play the highest card that still loses.",
        Tactic::LetGo => "It cannot take this trick.",
        Tactic::Lowest => "Every card beats those played, and the lowest may yet be beaten.",
        Tactic::Shed => "This is a safe moment to be rid of a card that might win later.",
        Tactic::Unload => "Every card beats those played, so the highest goes.",
        Tactic::StayUnder => "Staying low may leave the Nil with the trick.",
        Tactic::Equals => "The playable cards are equals, so any will do.",
        Tactic::Other => "No one card stands out for that.",
    }
}

fn found(finding: Finding, rival: &str) -> String {
    let does = |aim| match aim {
        Aim::Contract => "makes the bid",
        Aim::Nil => "makes the Nil",
        Aim::PartnersNil => "saves the Nil",
        Aim::Set => "sets them",
        Aim::BreakNil => "breaks the Nil",
    };
    let against =
        |does, its, other| format!("It {does} {its}% of the time, against {other}% for {rival}.");
    match finding {
        Finding::Aim(aim, its, other) => against(does(aim), its, other),
        Finding::Match(its, other) => against("wins the match", its, other),
        Finding::Equals => "The cards that can be played are all worth the same.".into(),
        Finding::Instinct => "This has done best in hands like this one.".into(),
        Finding::FewerBags => format!("It takes fewer bags than {rival}."),
        Finding::GivesBags => format!("It gives them more bags than {rival}."),
        Finding::Points(_) => format!("It scores more than {rival} over many deals."),
        Finding::NeverWorse(aim) => format!(
            "It is never worse than {rival}, however the cards lie, and sometimes {}.",
            aim.map_or("scores more", does)
        ),
        Finding::BetterChance => {
            format!("It leaves a slightly better chance of the match than {rival}.")
        }
        Finding::Signal(convention) => String::from(match convention {
            Convention::HighLow => "It is a signal: high and then low shows just two of the suit.",
            Convention::TopOfSequence => "It is a signal: this lead shows a touching high card.",
            Convention::BigFive => "It is a signal: five shows a top spade, and invites a Nil.",
        }),
        Finding::Close => format!("It does about as well as {rival}."),
        Finding::Nil(..5) => "A Nil here is hardly ever made.".into(),
        Finding::Nil(chance) => format!("A Nil here is made {}.", in_ten(chance)),
        Finding::Bid(_, chance) => format!("The side makes its bid {}.", in_ten(chance)),
    }
}

/// `A♠, K♠ and Q♠`.
fn list(items: impl Iterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        one => one.concat(),
    }
}

fn ordinal(number: u8) -> String {
    let words = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let word = usize::from(number).checked_sub(2).and_then(|at| words.get(at));
    word.map_or(format!("{number}th"), |&word| word.into())
}

/// Whole numbers keep float formatting out of the wasm bundle.
fn in_halves(halves: usize) -> String {
    match halves {
        1 => "½".into(),
        _ => format!("{}{}", halves / 2, ["", "½"][halves % 2]),
    }
}

fn about(tricks: f32) -> String {
    match (tricks * 2.0 + 0.5) as usize {
        0 | 1 => "less than a trick".into(),
        2 => "about 1 trick".into(),
        halves => format!("about {} tricks", in_halves(halves)),
    }
}

fn in_ten(percent: u8) -> String {
    match percent.saturating_add(5) / 10 {
        0 => "hardly ever".into(),
        1 => "about 1 time in 10".into(),
        10.. => "almost every time".into(),
        times => format!("about {times} times in 10"),
    }
}

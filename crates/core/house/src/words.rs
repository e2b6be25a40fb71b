//! The rules in force, written out from the options.

use spades_rules::{
    Bidding, Deck, FailedNil, FirstLead, Misdeal, Options, Rules, SetScore, Suit, Teams, ZeroBid,
};

use crate::{Group, Rule};

/// The sentences under one heading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    pub group: Group,
    pub title: &'static str,
    pub sentences: Vec<Sentence>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sentence {
    pub text: String,
    /// Standard does not say this.
    pub unusual: bool,
}

/// The signals in force, then every rule that can make a difference. A heading with nothing under
/// it is left out.
pub fn in_words(rules: &Rules) -> Vec<Section> {
    let section = |group: Group| {
        let usual = write(&Rules::default(), group);
        let sentence = |text| Sentence { unusual: !usual.contains(&text), text };
        let sentences = write(rules, group).into_iter().map(sentence).collect();
        Section { group, title: group.title(), sentences }
    };
    let sections = std::iter::once(signals(rules)).chain(Group::ALL.map(section));
    sections.filter(|section| !section.sentences.is_empty()).collect()
}

fn signals(rules: &Rules) -> Section {
    let (mut text, signals) = (Text::default(), rules.signals());
    if signals.high_low {
        text.say("High-low: when not trying to win, following to a side suit with a jack or lower, then a lower card, shows exactly two in that suit.");
    }
    if signals.top_of_sequence {
        text.say("Top of a sequence: opening a side suit with the queen shows the jack and denies the king; opening with the king shows the ace or queen.");
    }
    if signals.big_five {
        let top = match rules.options().deck {
            Deck::Standard => "A♠ or K♠",
            _ => "one of the two top trumps",
        };
        text.say(&format!(
            "Big five: bidding 5 before partner shows {top} and four to six tricks, and invites a Nil."
        ));
    }
    let sentences = text.0.into_iter().map(|text| Sentence { text, unusual: true }).collect();
    Section { group: Group::Play, title: "Signals", sentences }
}

#[derive(Default)]
struct Text(Vec<String>);

impl Text {
    fn say(&mut self, sentence: &str) {
        self.0.push(sentence.into());
    }

    /// Says the sentence with its `#` replaced by the number, if there is a number.
    fn figure(&mut self, sentence: &str, number: Option<i32>) {
        if let Some(number) = number {
            self.say(&sentence.replace('#', &number.to_string().replace('-', "−")));
        }
    }
}

fn write(rules: &Rules, group: Group) -> Vec<String> {
    let (mut text, options) = (Text::default(), rules.options());
    match group {
        Group::Table => table(&mut text, rules),
        Group::Bidding => bidding(&mut text, rules),
        Group::Nil if options.zero_bid == ZeroBid::Nil => nil(&mut text, options),
        Group::Nil => {}
        Group::Play => play(&mut text, options),
        Group::Scoring => scoring(&mut text, rules),
        Group::Ending => ending(&mut text, options),
    }
    text.0
}

fn table(text: &mut Text, rules: &Rules) {
    let options = rules.options();
    let seating = match (options.teams, options.players) {
        (Teams::Solo, _) => "# players, each for themselves.",
        (Teams::Pairs, 4) => "# players in two pairs, partners opposite.",
        (Teams::Pairs, _) => "# players in three pairs, partners opposite.",
    };
    text.figure(seating, Some(options.players.into()));
    let promoted = match options.deck {
        Deck::Standard => None,
        Deck::Jja => Some("big joker, little joker"),
        Deck::Jjda => Some("big joker, little joker, 2♠"),
        Deck::Jjdd => Some("big joker, little joker, 2♦, 2♠"),
        Deck::Deuces => Some("2♠, 2♦, 2♣, 2♥"),
    };
    let lowest =
        rules.pack().in_suit(Suit::Spades).lowest().and_then(|card| rules.face(card).rank());
    match promoted.zip(lowest) {
        None => text.say("Aces are high and spades are trumps."),
        Some((top, lowest)) => text.say(&format!("Trumps run {top}, then A♠ down to {lowest}♠.")),
    }
    if options.deck != Deck::Standard {
        text.say("Every trump counts as a spade, whatever is printed on it.");
    }
    let out = rules
        .taken_out()
        .into_iter()
        .filter_map(|face| Some(format!("{}{}", face.rank()?, face.suit()?.symbol())));
    let out: Vec<String> = out.collect();
    if !out.is_empty() {
        text.say(&format!("Taken out of the pack: {}.", out.join(", ")));
    }
    let deal = match options.players {
        2 => {
            "Each draws # cards in turn: keep the top card and discard the next, or discard it and keep the next."
        }
        _ => "Each is dealt # cards.",
    };
    text.figure(deal, Some(rules.hand_size().into()));
}

fn bidding(text: &mut Text, rules: &Rules) {
    let options = rules.options();
    if options.first_hand_bids_itself {
        text.say("The first hand bids itself: no bids, 10 a trick and no bags.");
    }
    if binds("first_hand_board", rules) {
        let board = Some(options.min_team_bid.into());
        text.figure("A pair that takes fewer than # tricks on it loses the match.", board);
    }
    text.say(match options.dealer_bids_first {
        true => "Bidding starts with the dealer and goes round once.",
        false => "Bidding starts on the dealer’s left and goes round once.",
    });
    text.say(match options.bidding {
        Bidding::Free => "Each player bids the tricks they expect to take.",
        Bidding::Team => {
            "Each partner says their sure tricks and possibles, then the pair agrees on one contract."
        }
        Bidding::Mirror => "You must bid the number of spades you hold; with none, Nil.",
        Bidding::Whiz => "You must bid the number of spades you hold, or Nil.",
        Bidding::Suicide => "One partner must bid Nil and the other at least 4.",
    });
    if options.teams == Teams::Pairs && options.bidding != Bidding::Team {
        text.say("A pair’s bids add up to its contract.");
    }
    match options.zero_bid {
        ZeroBid::Nil => {}
        ZeroBid::Plain => text.say("There is no Nil: 0 is an ordinary bid."),
        ZeroBid::Forbidden => text.say("There is no Nil, and nobody may bid 0."),
    }
    text.figure(
        "A pair must bid at least # in all (“board”).",
        above_0(options.min_team_bid.into()),
    );
    if binds("min_bid", rules) {
        text.say("Nobody may bid 1.");
    }
    if binds("min_table_bid", rules) {
        let least = Some(options.min_table_bid.into());
        text.figure(
            "The last bid must bring the table’s total to #, or be for every trick.",
            least,
        );
    }
    if let Some(least) = options.blind_bid {
        let who = match options.blind_bid_behind {
            0 => "Any pair".into(),
            behind => format!("A pair {behind} or more behind"),
        };
        let missed = if binds("blind_bid_doubles_set", rules) { "costs twice" } else { "is" };
        text.say(&format!(
            "{who} may bid {least} or more before looking. Made, it scores 20 a trick bid; missed, it {missed} an ordinary set."
        ));
    }
    match options.misdeal {
        Misdeal::Never => {}
        Misdeal::NoSpades => text.say("With no spades, you may call for a new deal."),
        Misdeal::NoSpadesOrFaces => {
            text.say("With no spades, or no jack, queen or king, you may call for a new deal.");
        }
    }
}

fn nil(text: &mut Text, options: &Options) {
    let value = Some(options.nil_value);
    text.figure("Nil is a bid to take no tricks. It wins # if made and loses # if not.", value);
    text.say(match (options.failed_nil, options.teams) {
        (FailedNil::Bags, Teams::Pairs) => {
            "A failed Nil’s tricks are bags, and don’t help partner."
        }
        (FailedNil::Help, Teams::Pairs) => "A failed Nil’s tricks count toward partner’s contract.",
        (FailedNil::Ignored, _) => "A failed Nil’s tricks count for nothing.",
        (_, Teams::Solo) => "A failed Nil’s tricks are bags.",
    });
    pass(text, "A Nil", options.nil_pass);
    if !(options.blind_nil && options.bidding == Bidding::Free && options.players > 2) {
        return text.say("There is no blind Nil.");
    }
    text.figure("Blind Nil, bid before looking, wins or loses #.", Some(options.blind_nil_value));
    text.figure("Only a side # or more behind may bid it.", above_0(options.blind_nil_behind));
    pass(text, "A blind Nil", options.blind_nil_pass);
}

fn pass(text: &mut Text, bid: &str, cards: u8) {
    let noun = if cards == 1 { "card" } else { "cards" };
    let sentence = format!("{bid} bidder passes # {noun} to partner, and gets # back.");
    text.figure(&sentence, above_0(cards.into()));
}

fn play(text: &mut Text, options: &Options) {
    text.say(match options.first_lead {
        FirstLead::Left if options.high_bidder_leads => {
            "The highest bidder leads first; of equal bids, the earlier."
        }
        FirstLead::Left => "The dealer’s left leads first.",
        FirstLead::LowestClub => "Whoever holds the lowest club leads it first.",
        FirstLead::AllLowestClubs => {
            "The lowest club is led first, and everyone plays their lowest club; with none, avoid a spade if you can."
        }
    });
    text.say("Follow suit if you can. The highest spade wins, or else the highest card of the suit led. The winner leads next.");
    text.say(match options.break_spades {
        true => "Spades can’t be led until one has been played, unless you hold nothing else.",
        false => "Spades may be led at any time.",
    });
}

fn scoring(text: &mut Text, rules: &Rules) {
    let options = rules.options();
    text.say("A made contract scores 10 for each trick bid.");
    if options.ten_for_200 && rules.hand_size() >= 10 {
        text.figure("A made contract of 10 or more scores #.", Some(options.ten_value));
    }
    text.say(match options.set {
        SetScore::MinusBid => "A missed contract (a set) loses 10 for each trick bid.",
        SetScore::Zero => "A missed contract (a set) scores nothing.",
        SetScore::MinusShort => "A missed contract (a set) loses 10 for each trick short.",
    });
    text.figure("Each extra trick is a bag, and scores #.", Some(options.bag_points));
    match options.bag_limit.filter(|_| options.bag_penalty > 0) {
        None => text.say("There is no penalty for collecting bags."),
        Some(limit) => {
            let when = if options.bags_carry { "" } else { " in one hand" };
            text.say(&format!("Every {limit} bags{when} cost {}.", options.bag_penalty));
            text.say(match options.bags_carry {
                true => "Bags carry from hand to hand.",
                false => "Bags are wiped after each hand.",
            });
        }
    }
}

fn ending(text: &mut Text, options: &Options) {
    text.figure("The match ends when a side reaches #.", Some(options.target));
    text.figure("It also ends if a side falls to #.", options.floor);
    text.figure("It also ends after hand #.", options.hand_limit.map(i32::from));
    text.say("The highest score wins. While the lead is tied, play goes on.");
    let sets = match options.sets_in_a_row {
        true => "A side set # hands in a row loses.",
        false => "A side loses at # sets, in a row or not.",
    };
    text.figure(sets, options.sets_to_lose.map(i32::from));
    let prize = match (options.boston, options.boston_bonus) {
        (false, 0) => return,
        (true, 0) => "wins the match".into(),
        (false, bonus) => format!("scores {bonus} more"),
        (true, bonus) => format!("scores {bonus} more and wins the match"),
    };
    let how = if options.boston_must_be_bid { "bids and takes" } else { "takes" };
    text.say(&format!("A side that {how} every trick (a Boston) {prize}."));
}

/// Whether an option differs from Standard's in a way that can matter.
fn binds(key: &str, rules: &Rules) -> bool {
    let rule = Rule::find(key).filter(|rule| rule.idle(rules).is_none());
    rule.is_some_and(|rule| rule.value(rules) != rule.value(&Rules::default()))
}

fn above_0(number: i32) -> Option<i32> {
    (number > 0).then_some(number)
}

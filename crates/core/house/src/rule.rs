//! One option, as a form shows it.

use spades_rules::{Options, Rules};

use crate::catalogue::CATALOGUE;

/// A heading over some options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Table,
    Bidding,
    Nil,
    Play,
    Scoring,
    Ending,
}

impl Group {
    pub const ALL: [Group; 6] =
        [Group::Table, Group::Bidding, Group::Nil, Group::Play, Group::Scoring, Group::Ending];

    pub fn title(self) -> &'static str {
        match self {
            Group::Table => "Players and cards",
            Group::Bidding => "Bidding",
            Group::Nil => "Nil",
            Group::Play => "Play",
            Group::Scoring => "Scoring and bags",
            Group::Ending => "Winning",
        }
    }
}

/// How an option is edited. Every value is an `i32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// 0 or 1.
    Switch,
    /// Each value and its name.
    Pick(&'static [(i32, &'static str)]),
    /// With `none`, 0 is allowed too and goes by that name.
    Number { min: i32, max: i32, step: i32, none: Option<&'static str> },
}

/// An option with its label, its control and its place in the form.
#[derive(Debug)]
pub struct Rule {
    /// Its key in a record and in a link.
    pub key: &'static str,
    pub group: Group,
    pub label: &'static str,
    /// A line of explanation, or nothing.
    pub help: &'static str,
    pub control: Control,
    pub(crate) get: fn(&Options) -> (i32, Option<&'static str>),
    pub(crate) set: fn(&mut Options, i32),
}

impl PartialEq for Rule {
    fn eq(&self, other: &Rule) -> bool {
        self.key == other.key
    }
}

impl Rule {
    /// Where two options clash, the later one gives way.
    pub const ALL: &'static [Rule] = &CATALOGUE;
    pub const PLAYERS: &'static Rule = &CATALOGUE[0];
    pub const TARGET: &'static Rule = &CATALOGUE[1];
    /// The partnership signals. They are shown apart from their groups, and belong to no preset.
    pub const SIGNALS: &'static [Rule] = Rule::ALL.split_at(Rule::ALL.len() - 3).1;

    pub fn is_signal(&self) -> bool {
        Rule::SIGNALS.contains(self)
    }

    pub fn value(&self, rules: &Rules) -> i32 {
        (self.get)(rules.options()).0
    }

    /// What a value is called.
    pub fn name_of(&self, value: i32) -> String {
        match self.control {
            Control::Switch => if value == 0 { "Off" } else { "On" }.into(),
            Control::Pick(picks) => {
                picks.iter().find(|pick| pick.0 == value).map_or("", |pick| pick.1).into()
            }
            Control::Number { none: Some(none), .. } if value == 0 => none.into(),
            Control::Number { .. } => value.to_string().replace('-', "−"),
        }
    }

    /// The next number up or down from `value`, or `value` at the end of the range.
    pub fn step(&self, value: i32, up: bool) -> i32 {
        let Control::Number { min, max, step, .. } = self.control else { return value };
        let next = value.saturating_add(if up { step } else { -step });
        let onward = |&to: &i32| to != value && (to > value) == up && self.offers(to);
        // Past the end of the range comes "none", where there is one.
        let stops = if value == 0 { [next, min, max] } else { [next, 0, next.clamp(min, max)] };
        stops.into_iter().find(onward).unwrap_or(value)
    }

    /// The name of the value in force, without any explanation that follows a colon.
    pub(crate) fn state(&self, rules: &Rules) -> String {
        let name = self.name_of(self.value(rules));
        name.split(':').next().unwrap_or_default().into()
    }

    pub(crate) fn find(key: &str) -> Option<&'static Rule> {
        Rule::ALL.iter().find(|rule| rule.key == key)
    }

    pub(crate) fn offers(&self, value: i32) -> bool {
        match self.control {
            Control::Number { min, max, none, .. } => {
                (min..=max).contains(&value) || value == 0 && none.is_some()
            }
            _ => self.listed().contains(&value),
        }
    }

    /// Every value of a switch or a pick.
    pub(crate) fn listed(&self) -> Vec<i32> {
        match self.control {
            Control::Switch => vec![0, 1],
            Control::Pick(picks) => picks.iter().map(|pick| pick.0).collect(),
            Control::Number { .. } => Vec::new(),
        }
    }

    /// A value as a link writes it.
    pub(crate) fn spell(&self, value: i32) -> String {
        let mut options = Options::default();
        (self.set)(&mut options, value);
        (self.get)(&options).1.map_or_else(|| value.to_string(), String::from)
    }
}

//! Changing one option. The engine says what clashes; this decides what gives way.

use spades_rules::{
    Bidding, Options, OptionsError, Preset, Rules, SetScore, Teams, TwosOut, ZeroBid,
};

use crate::{Control, Rule, family, whole_number, with_signals_of};

/// Why an option cannot take a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Blocked {
    #[error("{0}")]
    Clash(&'static str),
    #[error("it must be a whole number from {min} to {max}")]
    OutOfRange { min: i32, max: i32 },
    #[error("it must be a whole number below 0")]
    NotNegative,
    #[error("it is not one of the choices")]
    NotOffered,
}

/// The plain game for two to six players.
const TABLE_SIZES: [Preset; 5] = [
    Preset::TwoPlayer,
    Preset::ThreePlayer,
    Preset::Standard,
    Preset::FivePlayer,
    Preset::SixPlayer,
];

impl Rule {
    /// The rules with this option changed, and a note for each other option that moved with it.
    /// An option yields only to those before it in [`Rule::ALL`], so there is no dead end.
    pub fn change(&self, rules: &Rules, value: i32) -> Result<(Rules, Vec<String>), Blocked> {
        if !self.offers(value) {
            return Err(self.out_of_range());
        }
        let mut options = *rules.options();
        if self == Rule::PLAYERS && value != self.value(rules) {
            options = reseated(rules, value);
        }
        (self.set)(&mut options, value);
        let changed = loop {
            match Rules::new(options) {
                Ok(rules) => break rules,
                Err(error) => self.settle(&mut options, &error)?,
            }
        };
        Ok((changed, self.notes(rules, &changed)))
    }

    /// The options other than this one that differ between two sets of rules.
    pub(crate) fn others_moved(
        &self,
        from: &Rules,
        to: &Rules,
    ) -> impl Iterator<Item = &'static Rule> {
        Rule::ALL.iter().filter(move |&rule| rule != self && rule.value(from) != rule.value(to))
    }

    pub(crate) fn notes(&self, from: &Rules, to: &Rules) -> Vec<String> {
        self.others_moved(from, to).map(|rule| rule.note(to)).collect()
    }

    /// The value that a player means by what they typed in a number's box. A phone's number pad
    /// has no minus, so an option that is always negative needs none.
    pub fn read(&self, typed: &str) -> Result<i32, Blocked> {
        let typed = typed.trim();
        let value = match whole_number(typed) {
            Some(size @ 1..) if self.offers(-1) => Some(-size),
            None if typed.is_empty() || typed.eq_ignore_ascii_case(&self.name_of(0)) => Some(0),
            value => value,
        };
        value.filter(|&value| self.offers(value)).ok_or_else(|| self.out_of_range())
    }

    /// Why this option makes no difference under these rules, if it makes none.
    pub fn idle(&self, rules: &Rules) -> Option<&'static str> {
        let options = rules.options();
        let blind = self.key.starts_with("blind_nil");
        if self.group == crate::Group::Nil && options.zero_bid != ZeroBid::Nil {
            Some("these rules have no Nil")
        } else if blind && options.bidding != Bidding::Free {
            Some("this style of bidding has no blind Nil")
        } else if blind && options.players == 2 {
            Some("two players see their cards as they draw")
        } else if blind && self.key != "blind_nil" && !options.blind_nil {
            Some("blind Nil is off")
        } else if self.key == "bag_penalty" && options.bag_limit.is_none() {
            Some("there is no bag limit")
        } else if self.is_signal() && options.teams == Teams::Solo {
            Some("nobody has a partner")
        } else if self.key == "big_five"
            && (options.bidding, options.zero_bid) != (Bidding::Free, ZeroBid::Nil)
        {
            Some("it needs free bidding with Nil")
        } else {
            self.nothing_to_act_on(rules)
        }
    }

    fn nothing_to_act_on(&self, rules: &Rules) -> Option<&'static str> {
        let o = rules.options();
        let (idle, why) = match self.key {
            "twos_out" => {
                let out = |&twos| {
                    let mut other = *o;
                    other.twos_out = twos;
                    Rules::new(other).map(|other| other.pack())
                };
                (
                    TwosOut::ALL.iter().all(|twos| out(twos) == Ok(rules.pack())),
                    "the same cards are played either way",
                )
            }
            "min_bid" => (o.bidding != Bidding::Free, "it needs free bidding"),
            "min_table_bid" => (
                !matches!(o.bidding, Bidding::Free | Bidding::Team),
                "it needs free or team bidding",
            ),
            "blind_bid_behind" => (o.blind_bid.is_none(), "there is no blind contract"),
            "blind_bid_doubles_set" => (
                o.blind_bid.is_none() || o.set == SetScore::Zero,
                "no blind contract costs anything",
            ),
            "first_hand_board" => (
                !o.first_hand_bids_itself || o.min_team_bid == 0,
                "it needs a board, and a first hand that bids itself",
            ),
            "ten_value" => (!o.ten_for_200 || rules.hand_size() < 10, "ten has no bonus"),
            "sets_in_a_row" => (o.sets_to_lose.is_none(), "sets do not lose the match"),
            "boston_must_be_bid" => (!o.boston && o.boston_bonus == 0, "a Boston earns nothing"),
            _ => return None,
        };
        idle.then_some(why)
    }

    fn note(&self, rules: &Rules) -> String {
        match (self.key, rules.options().teams) {
            ("teams", Teams::Solo) => "Everyone now plays solo.".into(),
            ("teams", Teams::Pairs) => "Everyone now has a partner.".into(),
            _ => format!("“{}” changed to “{}”.", self.label, self.state(rules)),
        }
    }

    pub(crate) fn out_of_range(&self) -> Blocked {
        match self.control {
            Control::Number { max: ..0, .. } => Blocked::NotNegative,
            Control::Number { min, max, .. } => Blocked::OutOfRange { min, max },
            _ => Blocked::NotOffered,
        }
    }

    /// Moves the later option of a clash to its first value that ends the clash, Standard's if
    /// that will do.
    fn settle(&self, options: &mut Options, error: &OptionsError) -> Result<(), Blocked> {
        let &OptionsError::Conflict { first, second, why } = error else {
            return Err(self.out_of_range());
        };
        let later = Rule::ALL.iter().rfind(|rule| rule.key == first || rule.key == second);
        let later = later.filter(|&later| later != self).ok_or(Blocked::Clash(why))?;
        for value in std::iter::once(later.value(&Rules::default())).chain(later.listed()) {
            (later.set)(options, value);
            if Rules::new(*options).err().as_ref() != Some(error) {
                return Ok(());
            }
        }
        Err(Blocked::Clash(why))
    }
}

/// A plain game stays plain at a new size, and a table that was solo only for want of pairs gets
/// them back.
fn reseated(rules: &Rules, players: i32) -> Options {
    let mut options = *rules.options();
    if family(rules).is_some_and(|preset| preset == Preset::Short || TABLE_SIZES.contains(&preset))
    {
        options = *with_signals_of(&TABLE_SIZES[players as usize - 2].rules(), rules).options();
        options.target = rules.options().target;
    } else if !matches!(options.players, 4 | 6) {
        options.teams = Teams::Pairs;
    }
    options
}

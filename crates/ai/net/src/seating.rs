//! Who sits where, as seen from one seat, and how each of them plays.

use spades_rules::{MAX_SEATS, Rules, Teams};

/// How well a seat plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Skill {
    /// As the network does.
    #[default]
    Expert,
    /// By sound rules of thumb.
    Steady,
    /// Forgets what has been played, and wants every trick.
    Beginner,
}

/// One kind of player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub skill: Skill,
    /// How many tricks more it bids than its skill would: -1, 0 or 1.
    pub lean: i8,
}

impl Style {
    pub const ALL: [Style; 9] = {
        let mut all = [Style { skill: Skill::Expert, lean: 0 }; 9];
        let mut index = 0;
        while index < 9 {
            let skill = [Skill::Expert, Skill::Steady, Skill::Beginner][index / 3];
            all[index] = Style { skill, lean: [0, 1, -1][index % 3] };
            index += 1;
        }
        all
    };

    /// Its place in [`ALL`](Self::ALL).
    #[inline(always)]
    pub fn index(self) -> usize {
        3 * self.skill as usize + usize::from(self.lean != 0) + usize::from(self.lean < 0)
    }
}

/// What another seat is to this one. Tables of every size share these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Own,
    Partner,
    Left,
    Right,
    Across,
}

pub(crate) const ROLES: usize = 5;
/// Two to six playing solo, and four or six in pairs.
pub(crate) const TABLES: usize = 7;

pub(crate) fn table(rules: &Rules) -> usize {
    match rules.options().teams {
        Teams::Solo => rules.players() - 2,
        Teams::Pairs => 3 + rules.side_count(),
    }
}

/// By the number of places to the left.
pub(crate) fn roles(rules: &Rules) -> [Role; MAX_SEATS] {
    std::array::from_fn(|offset| match offset {
        0 => Role::Own,
        1 => Role::Left,
        _ if offset == rules.side_count() => Role::Partner,
        _ if offset + 1 == rules.players() => Role::Right,
        _ => Role::Across,
    })
}

//! The named sets of rules.

use crate::Rules;
use crate::options::{Bidding, Deck, Misdeal, Options, SetScore, Teams, ZeroBid, choice};

choice!(Preset {
    Standard = "standard",
    Casual = "casual",
    Short = "short",
    Tournament = "tournament",
    Jokers = "jokers",
    KitchenTable = "kitchen-table",
    Mirror = "mirror",
    Whiz = "whiz",
    Suicide = "suicide",
    TwoPlayer = "two-player",
    ThreePlayer = "three-player",
    Solo = "solo",
    FivePlayer = "five-player",
    SixPlayer = "six-player",
});

impl Preset {
    pub fn options(self) -> Options {
        let standard = Options::default();
        let solo = |players| Options { players, teams: Teams::Solo, floor: None, ..standard };
        match self {
            Preset::Standard => standard,
            Preset::Casual => {
                Options { set: SetScore::Zero, floor: None, bags_carry: false, ..standard }
            }
            Preset::Short => Options { target: 200, ..standard },
            Preset::Tournament => {
                Options { floor: None, blind_nil_behind: 100, blind_nil_pass: 2, ..standard }
            }
            Preset::Jokers => Options {
                deck: Deck::Jjdd,
                zero_bid: ZeroBid::Plain,
                min_team_bid: 4,
                ten_for_200: true,
                boston: true,
                first_hand_bids_itself: true,
                ..standard
            },
            Preset::KitchenTable => Options {
                bidding: Bidding::Team,
                blind_bid: Some(6),
                misdeal: Misdeal::NoSpades,
                sets_to_lose: Some(2),
                ..Preset::Jokers.options()
            },
            Preset::Mirror => Options { bidding: Bidding::Mirror, ..standard },
            Preset::Whiz => Options { bidding: Bidding::Whiz, ..standard },
            Preset::Suicide => Options { bidding: Bidding::Suicide, ..standard },
            Preset::TwoPlayer => Options { players: 2, teams: Teams::Solo, ..standard },
            Preset::ThreePlayer => solo(3),
            Preset::Solo => solo(4),
            Preset::FivePlayer => solo(5),
            Preset::SixPlayer => Options { players: 6, floor: None, ..standard },
        }
    }

    pub fn rules(self) -> Rules {
        Rules::unchecked(self.options())
    }

    /// The preset that has exactly these options.
    pub fn of(options: &Options) -> Option<Preset> {
        Preset::ALL.iter().copied().find(|preset| preset.options() == *options)
    }
}

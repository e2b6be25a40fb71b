//! A house's rules as they are edited. [`Rules::new`](crate::Rules::new) checks them.

use serde::{Deserialize, Serialize};

/// An option that is one of a few words.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$note])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Its name in a record.
            pub const fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }
    };
}
pub(crate) use choice;

choice!(Teams { Pairs = "pairs", Solo = "solo", });
choice!(
    /// What a missed contract scores.
    SetScore { MinusBid = "minus-bid", Zero = "zero", MinusShort = "minus-short", }
);
choice!(
    /// What a bid of 0 means.
    ZeroBid { Nil = "nil", Plain = "plain", Forbidden = "forbidden", }
);
choice!(
    /// What becomes of the tricks that a Nil bidder takes.
    FailedNil { Bags = "bags", Help = "help", Ignored = "ignored", }
);
choice!(
    /// Which hands may be thrown in.
    Misdeal {
        Never = "never",
        NoSpades = "no-spades",
        /// A hand with no spade, or a hand with no jack, queen or king.
        NoSpadesOrFaces = "no-spades-or-faces",
    }
);
choice!(Bidding {
    Free = "free", Team = "team", Mirror = "mirror", Whiz = "whiz", Suicide = "suicide",
});
choice!(Deck {
    Standard = "standard", Jja = "jja", Jjda = "jjda", Jjdd = "jjdd", Deuces = "deuces",
});
choice!(FirstLead {
    Left = "left", LowestClub = "lowest-club", AllLowestClubs = "all-lowest-clubs",
});

choice!(
    /// Which two twos leave the pack first.
    TwosOut {
        ClubsHearts = "clubs-hearts",
        DiamondsHearts = "diamonds-hearts",
        ClubsDiamonds = "clubs-diamonds",
    }
);

/// Every option, under its key in a record. The default is Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    pub players: u8,
    pub teams: Teams,
    pub target: i32,
    pub floor: Option<i32>,
    pub hand_limit: Option<u16>,
    pub set: SetScore,
    pub bag_points: i32,
    pub bag_limit: Option<u16>,
    pub bag_penalty: i32,
    pub bags_carry: bool,
    pub zero_bid: ZeroBid,
    pub nil_value: i32,
    pub blind_nil: bool,
    pub blind_nil_value: i32,
    pub blind_nil_behind: i32,
    pub nil_pass: u8,
    pub blind_nil_pass: u8,
    pub failed_nil: FailedNil,
    pub min_team_bid: u8,
    pub blind_bid: Option<u8>,
    pub misdeal: Misdeal,
    pub sets_to_lose: Option<u8>,
    pub ten_for_200: bool,
    pub boston: bool,
    pub first_hand_bids_itself: bool,
    pub bidding: Bidding,
    pub deck: Deck,
    pub first_lead: FirstLead,
    pub break_spades: bool,
    // Each of the rest is written only when it is not at its first value, so that earlier releases
    // can read rules that use none. What its absence means can therefore never change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub high_low: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub top_of_sequence: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub big_five: bool,
    #[serde(default = "usual_twos", skip_serializing_if = "are_usual_twos")]
    pub twos_out: TwosOut,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub sets_in_a_row: bool,
    #[serde(default = "number::<_, 200>", skip_serializing_if = "is::<_, 200>")]
    pub ten_value: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boston_bonus: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boston_must_be_bid: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_hand_board: bool,
    #[serde(default = "number::<_, 1>", skip_serializing_if = "is::<_, 1>")]
    pub min_bid: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_table_bid: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dealer_bids_first: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub high_bidder_leads: bool,
    #[serde(default = "number::<_, 100>", skip_serializing_if = "is::<_, 100>")]
    pub blind_bid_behind: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blind_bid_doubles_set: bool,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn number<T: From<u8>, const N: u8>() -> T {
    N.into()
}

fn is<T: From<u8> + PartialEq, const N: u8>(value: &T) -> bool {
    *value == N.into()
}

fn yes() -> bool {
    true
}

fn usual_twos() -> TwosOut {
    TwosOut::ClubsHearts
}

fn are_usual_twos(twos: &TwosOut) -> bool {
    *twos == usual_twos()
}

impl Default for Options {
    fn default() -> Options {
        Options {
            players: 4,
            teams: Teams::Pairs,
            target: 500,
            floor: Some(-200),
            hand_limit: None,
            set: SetScore::MinusBid,
            bag_points: 1,
            bag_limit: Some(10),
            bag_penalty: 100,
            bags_carry: true,
            zero_bid: ZeroBid::Nil,
            nil_value: 100,
            blind_nil: true,
            blind_nil_value: 200,
            blind_nil_behind: 0,
            nil_pass: 0,
            blind_nil_pass: 0,
            failed_nil: FailedNil::Bags,
            min_team_bid: 0,
            blind_bid: None,
            misdeal: Misdeal::Never,
            sets_to_lose: None,
            ten_for_200: false,
            boston: false,
            first_hand_bids_itself: false,
            bidding: Bidding::Free,
            deck: Deck::Standard,
            first_lead: FirstLead::Left,
            break_spades: true,
            high_low: false,
            top_of_sequence: false,
            big_five: false,
            twos_out: usual_twos(),
            sets_in_a_row: true,
            ten_value: 200,
            boston_bonus: 0,
            boston_must_be_bid: false,
            first_hand_board: false,
            min_bid: 1,
            min_table_bid: 0,
            dealer_bids_first: false,
            high_bidder_leads: false,
            blind_bid_behind: 100,
            blind_bid_doubles_set: false,
        }
    }
}

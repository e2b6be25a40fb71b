//! Checked options, and the table and pack that follow from them.

use serde::{Deserialize, Serialize};

use crate::{Card, Cards, Face, Options, OptionsError, Preset, Seat, Side, Teams, deck, gate};

/// Options that make a game. The default is Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Options", into = "Options")]
pub struct Rules {
    options: Options,
    pack: Cards,
    hand_size: u8,
    sides: u8,
}

impl Rules {
    pub fn new(options: Options) -> Result<Rules, OptionsError> {
        gate::check(&options).map(|()| Rules::unchecked(options))
    }

    pub(crate) fn unchecked(options: Options) -> Rules {
        let Options { deck, players, teams, .. } = options;
        let whole: Cards = Face::all().filter_map(|face| deck.card(face)).collect();
        let out: Cards = deck::taken_out(&options).filter_map(|face| deck.card(face)).collect();
        let pack = whole - out;
        let sides = if teams == Teams::Pairs { players / 2 } else { players };
        Rules { options, pack, hand_size: pack.len() / deck::shares(players), sides }
    }

    #[inline]
    pub fn options(&self) -> &Options {
        &self.options
    }

    #[inline]
    pub fn players(&self) -> usize {
        self.options.players.into()
    }

    #[inline]
    pub fn side_count(&self) -> usize {
        self.sides.into()
    }

    /// The number of players and of sides. Rules with the same seating can score the same hands.
    pub fn seating(&self) -> (usize, usize) {
        (self.players(), self.side_count())
    }

    /// The cards in a hand: also the number of tricks, and the highest bid.
    #[inline]
    pub fn hand_size(&self) -> u8 {
        self.hand_size
    }

    /// Every card in play.
    #[inline]
    pub fn pack(&self) -> Cards {
        self.pack
    }

    /// The cards removed so that the pack divides evenly.
    pub fn taken_out(&self) -> Vec<Face> {
        deck::taken_out(&self.options).collect()
    }

    /// What a face plays as, if it is in the pack.
    pub fn card(&self, face: Face) -> Option<Card> {
        self.options.deck.card(face).filter(|&card| self.pack.contains(card))
    }

    /// What is printed on a card of the pack.
    pub fn face(&self, card: Card) -> Face {
        self.options.deck.face(card)
    }

    #[inline]
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.options.players).map(Seat)
    }

    /// Every seat, clockwise from `first`.
    #[inline]
    pub fn seats_from(&self, first: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        (first.0..self.options.players).chain(0..first.0).map(Seat)
    }

    #[inline]
    pub fn sides(&self) -> impl Iterator<Item = Side> + Clone + use<> {
        (0..self.sides).map(Side)
    }

    #[inline]
    pub fn has_seat(&self, seat: Seat) -> bool {
        seat.0 < self.options.players
    }

    #[inline]
    pub fn left_of(&self, seat: Seat) -> Seat {
        seat.left(self.options.players)
    }

    #[inline]
    pub fn side_of(&self, seat: Seat) -> Side {
        Side(if seat.0 < self.sides { seat.0 } else { seat.0 - self.sides })
    }

    #[inline]
    pub fn seats_of(&self, side: Side) -> impl Iterator<Item = Seat> + Clone + use<> {
        std::iter::once(Seat(side.0)).chain(self.partner(Seat(side.0)))
    }

    #[inline]
    pub fn partner(&self, seat: Seat) -> Option<Seat> {
        let opposite = if seat.0 < self.sides { seat.0 + self.sides } else { seat.0 - self.sides };
        (self.options.teams == Teams::Pairs).then_some(Seat(opposite))
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Preset::Standard.rules()
    }
}

impl TryFrom<Options> for Rules {
    type Error = OptionsError;

    fn try_from(options: Options) -> Result<Rules, OptionsError> {
        Rules::new(options)
    }
}

impl From<Rules> for Options {
    fn from(rules: Rules) -> Options {
        rules.options
    }
}

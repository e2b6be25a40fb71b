//! A record's `rules`: a preset and overrides.

use serde_json::Value;

use super::{Field, FieldError, Fields};
use crate::{
    Bidding, Deck, FailedNil, FirstLead, Misdeal, Options, Preset, Rules, SetScore, Teams, TwosOut,
    ZeroBid,
};

impl Rules {
    /// Reads a preset's name, or an object of a `preset` and overrides.
    pub fn from_json(value: &Value) -> Result<Rules, FieldError> {
        Field::new("rules", value.clone()).rules()
    }

    /// Every option in full, so that no later default can change an old match. Signals and further
    /// options are left out at their first value.
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self.options()).expect("options are plain data")
    }
}

impl Field {
    pub(crate) fn rules(self) -> Result<Rules, FieldError> {
        let preset = |field: Field| field.one_of(Preset::ALL, Preset::key);
        if self.word().is_some() {
            return preset(self).map(Preset::rules);
        }
        let mut fields = self.fields(true)?;
        let mut options = fields.take("preset").map_or(Ok(Preset::Standard), preset)?.options();
        read_overrides(&mut fields, &mut options)?;
        if let Some(key) = fields.rest().keys().next() {
            return Err(FieldError::new("rules", format_args!("there is no rule called {key:?}")));
        }
        Rules::new(options).map_err(|error| FieldError::new("rules", error))
    }
}

fn read_overrides(fields: &mut Fields, options: &mut Options) -> Result<(), FieldError> {
    macro_rules! read {
        ($($key:ident),+ => $read:expr) => {$(
            if let Some(field) = fields.take_or_null(stringify!($key)) {
                options.$key = $read(field)?;
            }
        )+};
    }
    macro_rules! read_choices {
        ($($key:ident: $choice:ident),+) => {$(
            read!($key => |field: Field| field.one_of($choice::ALL, $choice::key));
        )+};
    }
    read!(players, target, bag_points, bag_penalty, nil_value, blind_nil_value => Field::number);
    read!(blind_nil_behind, nil_pass, blind_nil_pass, min_team_bid => Field::number);
    read!(floor, hand_limit, bag_limit, blind_bid, sets_to_lose
        => |field: Field| field.unless_null(Field::number));
    read!(bags_carry, blind_nil, ten_for_200, boston, first_hand_bids_itself, break_spades
        => Field::flag);
    read!(high_low, top_of_sequence, big_five => Field::flag);
    read!(ten_value, boston_bonus, min_bid, min_table_bid, blind_bid_behind => Field::number);
    read!(sets_in_a_row, boston_must_be_bid, first_hand_board, dealer_bids_first => Field::flag);
    read!(high_bidder_leads, blind_bid_doubles_set => Field::flag);
    read_choices!(twos_out: TwosOut, teams: Teams, set: SetScore, zero_bid: ZeroBid, failed_nil: FailedNil);
    read_choices!(misdeal: Misdeal, bidding: Bidding, deck: Deck, first_lead: FirstLead);
    Ok(())
}

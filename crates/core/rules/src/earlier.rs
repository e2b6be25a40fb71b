//! The finished hands that a bot may learn from, and their notation in a request.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::deal::check_distinct;
use crate::notation::{Field, FieldError, Fields};
use crate::request::public_json;
use crate::{
    Auction, BySeat, Card, Cards, FirstLead, HandError, HandRecord, Play, Rules, Seat, Standing,
    Tricks, exchange,
};

/// The most earlier hands that a view or a request holds.
pub(crate) const MOST_EARLIER: usize = 12;

/// What the whole table saw of a finished hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EarlierHand {
    /// Before that hand.
    pub standing: Standing,
    pub auction: Auction,
    /// Every card of the hand, in order.
    pub plays: Vec<(Seat, Card)>,
}

impl EarlierHand {
    pub(crate) fn to_json(&self, rules: &Rules) -> Value {
        let leader = self.plays.first().map(|&(seat, _)| seat);
        public_json(rules, &self.standing, &self.auction, leader, &self.plays)
    }

    pub(crate) fn read_all(all: Field, rules: &Rules) -> Result<Vec<EarlierHand>, FieldError> {
        let entries = all.list(Ok)?;
        if entries.len() > MOST_EARLIER {
            let cause = format_args!("it has {} hands; the most is {MOST_EARLIER}", entries.len());
            return Err(FieldError::new("earlier", cause));
        }
        let read = |(index, entry): (usize, Field)| {
            let name = format!("earlier[{index}]");
            let mut fields = entry.named(&name).fields(false)?;
            EarlierHand::read(&mut fields, rules).map_err(|cause| FieldError::new(&name, cause))
        };
        entries.into_iter().enumerate().map(read).collect()
    }

    fn read(fields: &mut Fields, rules: &Rules) -> Result<EarlierHand, HandError> {
        let standing = Standing::read(fields, rules)?;
        let dealer = fields.need("dealer")?.seat(rules)?;
        let record = HandRecord {
            bids: fields.read("bids", |bids| bids.bids(rules))?,
            possibles: fields.read("possibles", |all| all.words(Field::number))?,
            plays: fields.need("plays")?.cards(rules)?,
            ..HandRecord::default()
        };
        record.check_no_early_bids(rules, &standing)?;
        let (auction, actions) =
            record.bidding(rules, &standing, Auction::new(rules, &standing, dealer))?;
        if let Some(seat) = auction.turn(rules).filter(|_| !standing.bids_itself(rules)) {
            return Err(HandError::MissingBid(seat));
        }
        let leader = match fields.take("leader") {
            None if rules.options().first_lead == FirstLead::Left => auction.leader(rules),
            None => return Err(HandError::field("leader", "it is missing")),
            Some(leader) => leader.seat(rules)?,
        };
        let plays = seated(rules, leader, &record.plays)?;
        let mut held = BySeat::<Cards>::default();
        for &(seat, card) in &plays {
            held[seat] |= card;
        }
        check_plays(rules, Play::after_bids(rules, &auction, held), &plays)?;
        // After a pass, the cards that a seat played are not those that it bid on.
        if exchange::passes(rules, &auction).is_empty() {
            let mut so_far = Auction::new(rules, &standing, dealer);
            for (seat, action) in actions {
                so_far
                    .check(rules, &standing, seat, Some(held[seat]), action)
                    .map_err(|cause| record.refused_bid(seat, cause))?;
                so_far.apply(rules, seat, action);
            }
        }
        Ok(EarlierHand { standing, auction, plays })
    }
}

/// Who played each card of a whole hand.
fn seated(rules: &Rules, leader: Seat, cards: &[Card]) -> Result<Vec<(Seat, Card)>, HandError> {
    let whole = rules.players() * usize::from(rules.hand_size());
    if cards.len() != whole {
        let cause = format_args!("there are {} cards, but a whole hand has {whole}", cards.len());
        return Err(HandError::field("plays", cause));
    }
    check_distinct(rules, cards.iter()).map_err(|cause| HandError::field("plays", cause))?;
    let mut tricks = Tricks::new(rules, leader);
    let play = |&card: &Card| {
        let seat = tricks.turn();
        tricks.play(card);
        (seat, card)
    };
    Ok(cards.iter().map(play).collect())
}

fn check_plays(rules: &Rules, mut play: Play, plays: &[(Seat, Card)]) -> Result<(), HandError> {
    for (index, &(seat, card)) in plays.iter().enumerate() {
        // Only the first card can be out of turn: the rest were seated by who won.
        let due = play.tricks().turn();
        if seat != due {
            return Err(HandError::field("leader", format_args!("{due} leads, not {seat}")));
        }
        play.tricks().check(play.hand(seat), card).map_err(|cause| {
            let trick = index / rules.players() + 1;
            HandError::Play { trick, seat, card: rules.face(card), cause }
        })?;
        play.play(card);
    }
    Ok(())
}

//! From JSON to a [`Record`].

use super::{Fairness, HandRecord, Record, RecordError, file, talk};
use crate::notation::{Field, FieldError, Fields};
use crate::{Adjustment, Card, DealKey, MAX_HANDS, Phase, Rules, Seat, Side, Standing};

/// Far beyond any real score, and far from overflow.
const MOST_POINTS: i64 = 1_000_000;
const MOST_ADJUSTMENTS: usize = 100;
const MOST_ADJUSTED: i64 = 10_000;

impl Record {
    /// Reads a file as a program wrote it or a person typed it.
    pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
        let mut fields = file::fields(bytes)?;
        let (version, hands) = (fields.take("version"), fields.take("hands"));
        if let Some(field) = version {
            match field.clone().number() {
                Ok(Record::VERSION) => {}
                Ok(newer) if newer > Record::VERSION => {
                    return Err(RecordError::NewerVersion(newer));
                }
                // Other programs' files have versions too.
                _ if hands.is_none() => {}
                _ => return Err(field.is_not("a version").into()),
            }
        }
        let hands = hands.ok_or(RecordError::NoHands)?;
        let rules = fields.read("rules", Field::rules)?;
        let start =
            fields.read("start", |start| Standing::read(&mut start.fields(true)?, &rules))?;
        fields.refuse_slips(&["rules", "start"])?;
        let hands = hands.list(Ok)?.into_iter().enumerate().map(|(index, hand)| {
            read_hand(hand, &rules)
                .map_err(|cause| RecordError::Hand { index, cause: cause.into() })
        });
        let drafts = fields.read("drafts", |drafts| drafts.list(Ok))?.into_iter().enumerate();
        let drafts = drafts.map(|(index, draft)| {
            read_hand(draft, &rules).map_err(|cause| RecordError::Draft { index, cause })
        });
        Ok(Record {
            rules,
            start,
            names: fields
                .read("names", |names| names.each(rules.players(), "seats", Field::text))?,
            fairness: fields.take("fairness").map(read_fairness).transpose()?,
            hands: hands.collect::<Result<_, _>>()?,
            drafts: drafts.collect::<Result<_, _>>()?,
            stopped: fields.read("stopped", Field::flag)?,
            extra: fields.rest(),
        })
    }
}

impl Standing {
    pub(crate) fn read(fields: &mut Fields, rules: &Rules) -> Result<Standing, FieldError> {
        let standing = Standing {
            scores: fields.read("scores", |all| all.by_side(rules, -MOST_POINTS..=MOST_POINTS))?,
            bags: fields.read("bags", |all| all.by_side(rules, 0..=10_000))?,
            sets: fields.read("sets", |all| all.by_side(rules, 0..=MAX_HANDS.into()))?,
            hands: fields
                .read("hand_number", |hands| hands.within(0..=i64::from(MAX_HANDS) - 1))?,
        };
        fields.refuse_slips(&["scores", "bags"]).map(|()| standing)
    }
}

fn read_fairness(field: Field) -> Result<Fairness, FieldError> {
    let mut fields = field.fields(true)?;
    let version = fields.need("version")?;
    if version.clone().number::<u32>()? != DealKey::VERSION {
        return Err(version.is_not("a way of dealing that this program knows; update it"));
    }
    let nonces = fields.read("nonces", |nonces| nonces.list(Field::text))?;
    let secret = fields.take("key").map(Field::text).transpose()?;
    Ok(Fairness {
        commitment: fields.need("commitment")?.text()?.trim().to_ascii_lowercase(),
        key: secret.map(|secret| DealKey::new(secret).with_nonces(nonces)),
        from: fields.read("from", Field::number)?,
    })
}

fn read_hand(hand: Field, rules: &Rules) -> Result<HandRecord, FieldError> {
    let mut fields = hand.fields(false)?;
    let players = rules.players();
    let seats = |seats: Field| seats.words(|seat| seat.seat(rules));
    let cards = |cards: Field| cards.cards(rules);
    let count = |count: Field| count.within(0..=99);
    let hand = HandRecord {
        dealer: fields.take("dealer").map(|dealer| dealer.seat(rules)).transpose()?,
        misdeals: fields.read("misdeals", seats)?,
        stock: fields.read("stock", cards)?,
        draws: fields.read("draws", |all| all.words(|draw| draw.action(rules, Phase::Drawing)))?,
        deal: fields.read("deal", |hands| hands.list(cards))?,
        face_down: fields.read("face_down", seats)?,
        bids: fields.read("bids", |bids| bids.bids(rules))?,
        possibles: fields.read("possibles", |all| all.each(players, "seats", count))?,
        talk: fields.read("talk", |all| all.list(|said| talk::read(said, rules)))?,
        passes: fields.read("passes", |passes| passes.passes(rules))?,
        plays: fields.read("plays", cards)?,
        tricks: fields
            .read("tricks", |all| all.each(players, "seats", |won| won.unless_null(count)))?,
        by_side: fields.read("by_side", Field::flag)?,
        adjustments: fields.read("adjustments", |all| read_adjustments(all, rules))?,
        at: fields.take("at").map(Field::number).transpose()?,
    };
    let keys = ["dealer", "deal", "bids", "passes", "plays", "tricks", "adjustments"];
    fields.refuse_slips(&keys).map(|()| hand)
}

fn read_adjustments(all: Field, rules: &Rules) -> Result<Vec<Adjustment>, FieldError> {
    let too_many = all.error(format_args!("a hand takes at most {MOST_ADJUSTMENTS}"));
    let adjustments = all.list(|adjustment| {
        let mut fields = adjustment.fields(true)?;
        let adjustment = Adjustment {
            side: Side(fields.need("side")?.within(0..=rules.side_count() as i64 - 1)?),
            label: fields.read("label", Field::text)?,
            points: fields
                .read("points", |points| points.within(-MOST_ADJUSTED..=MOST_ADJUSTED))?,
            tricks: fields.read("tricks", |tricks| tricks.within(0..=rules.hand_size().into()))?,
        };
        fields.refuse_slips(&["points", "tricks"]).map(|()| adjustment)
    })?;
    if adjustments.len() > MOST_ADJUSTMENTS { Err(too_many) } else { Ok(adjustments) }
}

impl Field {
    /// By seat; an empty list is no bids yet.
    pub(crate) fn bids(self, rules: &Rules) -> Result<Vec<Option<crate::Bid>>, FieldError> {
        if self.clone().words(Ok)?.is_empty() {
            return Ok(Vec::new());
        }
        self.each(rules.players(), "seats", |bid| bid.unless_null(|bid| bid.bid(rules)))
    }

    pub(crate) fn passes(self, rules: &Rules) -> Result<Vec<(Seat, Vec<Card>)>, FieldError> {
        self.list(|pass| {
            let mut fields = pass.fields(true)?;
            Ok((fields.need("from")?.seat(rules)?, fields.need("cards")?.cards(rules)?))
        })
    }
}

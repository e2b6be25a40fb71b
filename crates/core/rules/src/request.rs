//! A [`View`] as one line of the bot protocol, and back.

use serde_json::{Value, json};

use crate::exchange::{self, Pass};
use crate::hand::Hand;
use crate::notation::{Field, FieldError, Fields, bid_json, cards_json, parse_json};
use crate::{
    Action, Auction, BySeat, Card, Cards, Deal, EarlierHand, FirstLead, HandRecord, Phase, Rules,
    Seat, Standing, Suit, Tricks, View,
};

impl View {
    /// The request that asks a bot in this seat to act.
    pub fn to_request(&self) -> Value {
        let rules = &self.rules;
        let auction = &self.auction;
        let partner = self.seat.and_then(|seat| rules.partner(seat));
        let mut passes = vec![(self.seat, self.given), (partner, self.received)];
        let order = exchange::passes(rules, auction);
        passes.sort_by_key(|&(from, _)| order.iter().position(|pass| Some(pass.from) == from));
        passes.retain(|(_, cards)| !cards.is_empty());
        let passes = passes
            .iter()
            .map(|&(from, cards)| json!({"from": from, "cards": cards_json(rules, cards)}));
        let options = rules.options();
        let leader = match self.phase {
            Phase::Drawing | Phase::Bidding if options.high_bidder_leads => None,
            _ if options.first_lead == FirstLead::Left => Some(auction.leader(rules)),
            Phase::Playing => Some(self.plays.first().map_or(self.tricks.leader(), |play| play.0)),
            _ => None,
        };
        let mut request = public_json(rules, &self.standing, auction, leader, &self.plays);
        request["rules"] = rules.to_json();
        request["seat"] = json!(self.seat);
        request["phase"] = json!(self.phase);
        request["hand"] = self.hand.map(|hand| cards_json(rules, hand.into_iter().rev())).into();
        request["offered"] = self.offered.map(|card| cards_json(rules, [card])).into();
        request["discards"] = cards_json(rules, self.discards);
        request["misdeals"] = json!(self.misdeals);
        let face_down = rules.seats().filter(|&seat| auction.is_face_down(seat));
        request["face_down"] = face_down.map(Seat::index).collect();
        request["passes"] = passes.collect();
        request["legal"] = self.legal.iter().map(|action| action.to_json(rules)).collect();
        if !self.earlier.is_empty() {
            request["earlier"] = self.earlier.iter().map(|hand| hand.to_json(rules)).collect();
        }
        request
    }

    /// Reads a request, and checks that it could be that seat's turn in a real hand.
    pub fn from_request(line: &[u8]) -> Result<View, FieldError> {
        let json = parse_json(line).map_err(|error| FieldError::new("the request", error))?;
        let mut fields = Field::new("the request", json).fields(false)?;
        let legal = fields.take("legal");
        let request = Request::read(&mut fields, legal.as_ref())?;
        let mut view = request.view()?;
        view.earlier = fields.read("earlier", |all| EarlierHand::read_all(all, &request.rules))?;
        if let Some(field) = legal {
            let none = field.error("none of these is allowed in this position");
            let listed = field.words(|action| action.action(&view.rules, view.phase))?;
            view.legal.retain(|action| listed.contains(action));
            if view.legal.is_empty() {
                return Err(none);
            }
        }
        Ok(view)
    }
}

/// The fields that the hand in play shares with an earlier one.
pub(crate) fn public_json(
    rules: &Rules,
    standing: &Standing,
    auction: &Auction,
    leader: Option<Seat>,
    plays: &[(Seat, Card)],
) -> Value {
    let sides = rules.side_count();
    // As in a record, a blank shows that the second partner named the blind contract.
    let bid = |seat| {
        let is_first = auction.order(rules).take(sides).any(|first| first == seat);
        let spoken_for =
            is_first && auction.blind_caller(rules, seat).is_some_and(|caller| caller != seat);
        auction.bid(seat).filter(|_| !spoken_for).map(bid_json)
    };
    json!({
        "dealer": auction.dealer(),
        "scores": standing.scores[..sides],
        "bags": standing.bags[..sides],
        "sets": standing.sets[..sides],
        "hand_number": standing.hands,
        "bids": rules.seats().map(bid).collect::<Value>(),
        "possibles": rules.seats().map(|seat| auction.possibles(seat)).collect::<Value>(),
        "leader": leader,
        "plays": cards_json(rules, plays.iter().map(|&(_, card)| card)),
    })
}

struct Request {
    rules: Rules,
    seat: Seat,
    dealer: Seat,
    standing: Standing,
    hand: Option<Cards>,
    offered: Option<Card>,
    discards: Cards,
    /// The bids, passes and plays, which are written as in a record.
    so_far: HandRecord,
}

impl Request {
    fn read(fields: &mut Fields, legal: Option<&Field>) -> Result<Request, FieldError> {
        let rules = fields.read("rules", Field::rules)?;
        let seats = |seats: Field| seats.words(|seat| seat.seat(&rules));
        let seat = fields.need("seat")?.seat(&rules)?;
        let hand = fields.take("hand").map(|hand| hand.cards(&rules)).transpose()?;
        let discards = fields.read("discards", |cards| cards.cards(&rules))?;
        let offered = fields.take("offered").map(|card| card.card(&rules)).transpose()?;
        let mut so_far = HandRecord {
            misdeals: fields.read("misdeals", seats)?,
            face_down: fields.read("face_down", seats)?,
            bids: fields.read("bids", |bids| bids.bids(&rules))?,
            possibles: fields.read("possibles", |all| all.words(Field::number))?,
            passes: fields.read("passes", |passes| passes.passes(&rules))?,
            plays: fields.read("plays", |cards| cards.cards(&rules))?,
            ..HandRecord::default()
        };
        so_far.face_down.retain(|&other| other != seat);
        if hand.is_none() {
            so_far.face_down.push(seat);
        }
        let known = hand.iter().flatten().chain(&discards).chain(&offered).chain(&so_far.plays);
        crate::deal::check_distinct(&rules, known)
            .map_err(|cause| FieldError::new("hand and plays", cause))?;

        let mut standing = Standing::read(fields, &rules)?;
        // A request need not number its hand, and any sign of bidding shows that it is not the first.
        let phase = fields.take("phase").and_then(|phase| phase.word());
        let bidding = so_far.bids.iter().any(Option::is_some)
            || phase.as_deref() == Some("bidding")
            || offered.is_none() && legal.is_some_and(|legal| legal.clone().cards(&rules).is_err());
        if standing.bids_itself(&rules) && bidding {
            standing.hands = 1;
        }
        Ok(Request {
            rules,
            seat,
            dealer: fields.need("dealer")?.seat(&rules)?,
            standing,
            hand: hand.map(Cards::from_iter),
            offered,
            discards: discards.into_iter().collect(),
            so_far,
        })
    }

    fn view(&self) -> Result<View, FieldError> {
        let Request { rules, seat, .. } = self;
        let nothing = Deal { hands: BySeat::default(), stock: Vec::new() };
        let mut hand =
            Hand::new(rules, self.standing, self.dealer, nothing, self.so_far.misdeals.clone());
        hand.held[*seat] = self.hand.unwrap_or_default();
        hand.discards[*seat] = self.discards;
        (hand.auction, _) = self
            .so_far
            .bidding(rules, &self.standing, hand.auction)
            .map_err(|cause| FieldError::new("the request", cause))?;
        if self.hand.is_none() && !hand.auction.is_face_down(*seat) {
            return Err(FieldError::new("hand", "it is missing, and no blind bid is open"));
        }
        self.check_secrets(&hand.auction)?;
        if self.offered.is_some() {
            return self.drawing(&hand);
        }
        if hand.auction.turn(rules).is_none() {
            hand.passes = self.passes(&hand.auction);
        }
        hand.phase = if hand.auction.turn(rules).is_some() && !self.standing.bids_itself(rules) {
            Phase::Bidding
        } else if hand.pass().is_some() {
            Phase::Passing
        } else {
            Phase::Playing
        };
        let mut counts = BySeat::default();
        counts[..rules.players()].fill(rules.hand_size());
        match hand.phase {
            Phase::Playing => {
                (hand.tricks, hand.actions) = self.play(&hand.auction, &mut counts)?
            }
            _ if !self.so_far.plays.is_empty() => {
                return Err(FieldError::new("bids", "cards are played, but not all have bid"));
            }
            _ => {}
        }
        for pass in &hand.passes {
            counts[pass.from] -= pass.cards.len();
            counts[pass.to] += if pass.is_done() { pass.count } else { 0 };
        }
        let mut view = View::new(rules, &hand, Some(*seat));
        view.counts = counts;
        let stated = |from| self.passed_by(from);
        (view.given, view.received) = (stated(Some(*seat)), stated(rules.partner(*seat)));
        if let Some(held) = self.hand.map(Cards::len).filter(|&held| held != counts[*seat]) {
            return Err(FieldError::new(
                "hand",
                format_args!("it has {held} cards, not {}", counts[*seat]),
            ));
        }
        if view.legal.is_empty() || view.turn != view.seat {
            return Err(FieldError::new("seat", format_args!("it is not {seat}'s turn")));
        }
        Ok(view)
    }

    /// The seat's own discards and passes may be left out, but cannot be more than it has made.
    fn check_secrets(&self, auction: &Auction) -> Result<(), FieldError> {
        let drawn = match self.offered {
            _ if self.rules.players() > 2 => 0,
            Some(_) => self.hand.unwrap_or_default().len(),
            None => self.rules.hand_size(),
        };
        if self.discards.len() > drawn {
            return Err(FieldError::new("discards", format_args!("there are only {drawn} draws")));
        }
        let due = exchange::passes(&self.rules, auction);
        for seat in self.rules.seats_of(self.rules.side_of(self.seat)) {
            let most = due.iter().find(|pass| pass.from == seat).map_or(0, |pass| pass.count);
            if self.passed_by(Some(seat)).len() > most {
                return Err(FieldError::new(
                    "passes",
                    format_args!("{seat} passes only {most} cards"),
                ));
            }
        }
        Ok(())
    }

    fn drawing(&self, hand: &Hand) -> Result<View, FieldError> {
        let held = hand.held[self.seat].len();
        if self.rules.players() != 2 || held >= self.rules.hand_size() {
            return Err(FieldError::new("offered", "there is no card to draw in this position"));
        }
        let mut view = View::new(&self.rules, hand, Some(self.seat));
        view.counts[self.rules.left_of(self.seat)] = held + u8::from(self.seat == self.dealer);
        view.phase = Phase::Drawing;
        view.turn = view.seat;
        view.offered = self.offered;
        view.legal = vec![Action::Keep, Action::Discard];
        Ok(view)
    }

    fn passed_by(&self, seat: Option<Seat>) -> Cards {
        let passes = self.so_far.passes.iter().filter(|(from, _)| Some(*from) == seat);
        passes.flat_map(|(_, cards)| cards.iter().copied()).collect()
    }

    /// This side's exchange, while it is unfinished. Those of other sides change no count.
    fn passes(&self, auction: &Auction) -> Vec<Pass> {
        let mut passes = exchange::passes(&self.rules, auction);
        passes.retain(|pass| {
            self.so_far.plays.is_empty() && [pass.from, pass.to].contains(&self.seat)
        });
        for pass in &mut passes {
            pass.cards =
                self.passed_by(Some(pass.from)).into_iter().take(pass.count.into()).collect();
        }
        passes
    }

    fn play(
        &self,
        auction: &Auction,
        counts: &mut BySeat<u8>,
    ) -> Result<(Tricks, Vec<(Seat, Action)>), FieldError> {
        let rules = &self.rules;
        let from = |leader| {
            let mut tricks = Tricks::new(rules, leader);
            let mut actions = Vec::new();
            for &card in &self.so_far.plays {
                let seat = tricks.turn();
                if tricks.is_over() || tricks.is_void(seat, card.suit()) {
                    let cause = format_args!("{seat} cannot have played {}", rules.face(card));
                    return Err(FieldError::new("plays", cause));
                }
                tricks.play(card);
                actions.push((seat, Action::Play(card)));
            }
            Ok((tricks, actions))
        };
        let (mut tricks, mut actions) = from(auction.leader(rules))?;
        if rules.options().first_lead != FirstLead::Left {
            // Seats only rotate with the leader, so the one whose turn it is tells who led.
            let ahead =
                (self.seat.index() + rules.players() - tricks.turn().index()) % rules.players();
            let deduced = rules.seats_from(rules.left_of(self.dealer)).nth(ahead);
            (tricks, actions) = from(deduced.unwrap_or(self.seat))?;
        }
        let held = self.hand.unwrap_or_default();
        if let Some(suit) = Suit::ALL
            .into_iter()
            .find(|&suit| tricks.is_void(self.seat, suit) && !held.in_suit(suit).is_empty())
        {
            return Err(FieldError::new(
                "hand",
                format_args!("the plays show that it has no {}", suit.name()),
            ));
        }
        for &(seat, _) in &actions {
            counts[seat] -= 1;
        }
        Ok((tricks, actions))
    }
}

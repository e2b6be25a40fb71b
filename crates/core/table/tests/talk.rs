//! Team bidding out loud, between people and bots.

use serde_json::json;
use spades_rules::{Action, Bid, DealKey, Phase, Record, Refusal, Rules, Seat, Word};
use spades_table::{
    Asked, Effect, Entropy, FaceDown, Input, Level, Pace, Player, Snapshot, Table, Task,
};

const ENTROPY: Entropy = Entropy { key: [7; 32], id: 1, seed: 2 };

fn bid(tricks: u8) -> Action {
    Action::Bid(Bid::Tricks(tricks))
}

struct Host {
    table: Table,
    tasks: Vec<Task>,
    /// The seats in the order of bidding.
    order: [Seat; 4],
}

impl Host {
    /// People sit at these places in the order of bidding.
    fn new(people: &[usize]) -> Host {
        let rules = json!({"bidding": "team", "zero_bid": "plain", "min_team_bid": 4});
        let (rules, key) = (Rules::from_json(&rules).unwrap(), DealKey::new("talk"));
        let order = Vec::from_iter(rules.seats_from(rules.left_of(key.first_dealer(&rules))));
        let player = |seat| {
            let is_bot = people.iter().all(|&place| order[place] != seat);
            Player { name: String::new(), bot: is_bot.then_some(Level::Normal) }
        };
        let players = Vec::from_iter(rules.seats().map(player));
        let mut table =
            Table::new(rules, &players, [FaceDown::Never; _], Some(key), &ENTROPY).with_talk();
        table.set_pace(Pace::Instant);
        let mut host = Host { table, tasks: Vec::new(), order: order.try_into().unwrap() };
        host.send(Input::Wake);
        host
    }

    /// A bot holds 2 and a possible, and thinks its side good for 6. None plays a card.
    fn send(&mut self, input: Input) -> Vec<Effect> {
        let effects = self.table.handle(0, input);
        if let Some(Effect::Think(task)) = effects.last()
            && task.view.phase == Phase::Bidding
        {
            let view = &task.view;
            let action = match view.legal[..] {
                [only] => only,
                _ if view.auction.announces(&view.rules, view.seat.unwrap()) => {
                    Action::Announce { sure: 2, possible: 1 }
                }
                _ => bid(6),
            };
            self.tasks.push((**task).clone());
            self.send(Input::Thought { task: task.number, action });
        }
        effects
    }

    fn shown(&self, place: usize) -> Snapshot {
        self.table.snapshot(Some(self.order[place]))
    }

    fn act(&mut self, place: usize, action: Action) -> Vec<Effect> {
        let (seat, decision) = (self.order[place], self.shown(place).decision);
        self.send(Input::Act { seat, decision, action })
    }

    fn undo(&mut self, place: usize) {
        self.send(Input::Undo { seat: self.order[place], decision: self.shown(place).decision });
    }

    /// What the seat is asked, if it is to speak.
    fn asked(&self, place: usize) -> Option<Asked> {
        let shown = self.shown(place);
        shown.asked.filter(|_| shown.view.turn == shown.view.seat)
    }

    fn contracts(&self) -> [Option<u8>; 2] {
        let view = self.shown(0).view;
        [0, 1]
            .map(|place| view.auction.contract(&view.rules, view.rules.side_of(self.order[place])))
    }
}

#[test]
fn a_person_who_speaks_first_has_the_last_word() {
    let mut host = Host::new(&[0]);
    host.act(0, Action::Announce { sure: 3, possible: 1 });
    assert_eq!((host.asked(0), host.contracts()), (Some(Asked::LastWord(6)), [None, None]));
    assert_eq!(host.shown(0).view.legal, Vec::from_iter((4..=13).map(bid)));
    host.act(0, bid(7));
    assert_eq!(host.contracts(), [Some(7), Some(6)]);

    let [you, left, partner, right] = host.order;
    let holds = Word::Holds { sure: 2, possible: 1 };
    let talk = [
        (partner, holds),
        (partner, Word::Proposes(6)),
        (you, Word::Settles(7)),
        (right, holds),
        (right, Word::Proposes(6)),
        (left, Word::Settles(6)),
    ];
    assert_eq!(host.table.snapshot(None).talk, talk);
    assert_eq!(Record::read(host.table.record().write().as_bytes()).unwrap().hands[0].talk, talk);
}

#[test]
fn a_person_who_speaks_second_has_the_last_word() {
    let mut host = Host::new(&[2]);
    assert_eq!(host.asked(2), Some(Asked::Holding));
    host.act(2, bid(1));
    assert_eq!(host.asked(2), Some(Asked::LastWord(6)));
    host.act(2, bid(4));
    assert_eq!(host.contracts(), [Some(4), Some(6)]);
}

#[test]
fn a_bot_proposes_from_its_own_cards_and_what_partner_said() {
    let mut host = Host::new(&[2]);
    host.act(2, Action::Announce { sure: 5, possible: 2 });
    let view = &host.tasks.last().unwrap().view;
    assert_eq!(view.hand, host.shown(0).view.hand);
    let partner = view.rules.partner(view.seat.unwrap()).unwrap();
    assert_eq!(
        (view.auction.bid(partner), view.auction.possibles(partner)),
        (Some(Bid::Tricks(5)), 2)
    );
}

#[test]
fn two_people_take_turns_and_a_repeated_tap_says_nothing_more() {
    let mut host = Host::new(&[0, 2]);
    host.act(0, bid(3));
    let tap = Input::Act { seat: host.order[2], decision: host.shown(2).decision, action: bid(4) };
    host.send(tap.clone());
    host.send(tap);
    assert_eq!(host.asked(2), Some(Asked::Proposal));
    host.act(2, bid(7));
    assert_eq!(host.table.awaited(), [host.order[0]]);
    assert_eq!(host.shown(2).view.legal, []);
    let refused = Effect::Refuse { seat: host.order[2], refusal: Refusal::NotYourTurn };
    assert_eq!(host.act(2, bid(9)), [refused]);
    host.act(0, bid(7));
    assert_eq!(host.contracts()[0], Some(7));
}

#[test]
fn a_reload_takes_up_the_talk_where_it_stood() {
    let mut host = Host::new(&[0]);
    host.act(0, bid(3));
    let record = Record::read(host.table.record().write().as_bytes()).unwrap();
    let table = Table::open(record, &host.shown(0).players, &ENTROPY).unwrap().with_talk();
    assert_eq!(table.snapshot(Some(host.order[0])), host.shown(0));
}

#[test]
fn undo_goes_back_a_word_at_a_time() {
    for place in 0..4 {
        let mut host = Host::new(&[place]);
        let first = host.shown(place);
        host.act(place, bid(3));
        let last = host.shown(place);
        host.act(place, bid(9));
        for earlier in [last, first] {
            host.undo(place);
            let now = host.shown(place);
            assert_eq!(
                (now.view, now.talk, now.asked),
                (earlier.view, earlier.talk, earlier.asked)
            );
        }
    }
}

#[test]
fn cards_come_face_down_from_where_a_blind_contract_opens() {
    for (behind, face_down) in [(0, true), (50, false)] {
        let rules = Rules::from_json(&json!({"blind_bid": 6, "blind_bid_behind": behind})).unwrap();
        let players = Player::solo_table(&rules, Level::Normal, Level::Normal);
        let table = Table::new(rules, &players, [FaceDown::WhenBehind; _], None, &ENTROPY);
        assert_eq!(table.snapshot(Some(Seat::new(0))).view.hand.is_none(), face_down);
    }
}

#[test]
fn a_stand_ins_proposal_is_dropped_when_either_partner_returns() {
    for (people, away, proposer) in [(&[0, 2][..], 0, 2), (&[2], 2, 0)] {
        let mut host = Host::new(people);
        if people.contains(&0) {
            host.act(0, bid(3));
        }
        let (seat, decision) = (host.order[2], host.shown(2).decision);
        host.table.handle(0, Input::Act { seat, decision, action: bid(3) });
        host.table.set_stand_in(0, host.order[away], Some(Level::Normal));
        let Some(Effect::Think(task)) = host.table.handle(0, Input::Wake).pop() else { panic!() };
        host.table.set_stand_in(0, host.order[away], None);
        host.table.handle(0, Input::Thought { task: task.number, action: bid(13) });
        assert_eq!(host.asked(proposer), Some(Asked::Proposal));
    }
}

#[test]
fn talk_goes_on_from_a_record_made_in_the_middle_of_it() {
    let mut host = Host::new(&[0]);
    host.act(0, bid(3));
    let mut game = Record::read(host.table.record().write().as_bytes()).unwrap().replay().unwrap();
    assert_eq!(game.talk(), host.shown(0).talk);
    game.say(host.order[0], Word::Settles(9)).unwrap();
    assert_eq!(game.view(None).auction.bid(host.order[2]), Some(Bid::Tricks(9)));
}

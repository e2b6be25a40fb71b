//! One person and bots at a table, on a fake clock.

use spades_rules::{Action, Bid, DealKey, Phase, Preset, Record, Refusal, Rules, Seat};
use spades_table::{
    Effect, Entropy, FaceDown, Input, Level, OpenError, Pace, Player, Snapshot, Table,
};

const YOU: Seat = Seat::new(0);
const ENTROPY: Entropy = Entropy { key: [7; 32], id: 1, seed: 2 };

struct Host {
    table: Table,
    now: u64,
}

fn players(rules: &Rules) -> Vec<Player> {
    Player::solo_table(rules, Level::Expert, Level::Normal)
}

/// Bids 3 where it can, and otherwise takes the first choice.
fn plain(legal: &[Action]) -> Action {
    let three = Action::Bid(Bid::Tricks(3));
    if legal.contains(&three) { three } else { legal[0] }
}

impl Host {
    fn new(preset: Preset, face_down: FaceDown) -> Host {
        let rules = preset.rules();
        Host::start(Table::new(rules, &players(&rules), [face_down; _], None, &ENTROPY))
    }

    fn open(text: &str) -> Result<Host, OpenError> {
        let record = Record::read(text.as_bytes()).unwrap();
        let players = players(&record.rules);
        Table::open(record, &players, &Entropy { key: [8; 32], id: 3, seed: 4 }).map(Host::start)
    }

    fn start(table: Table) -> Host {
        let mut host = Host { table, now: 0 };
        assert_eq!(host.send(Input::Wake)[0], Effect::Changed);
        host
    }

    /// Carries out every effect until the table waits for the person.
    fn send(&mut self, input: Input) -> Vec<Effect> {
        let mut effects = self.table.handle(self.now, input);
        let next = match effects.last() {
            Some(Effect::Think(task)) => {
                Input::Thought { task: task.number, action: plain(&task.view.legal) }
            }
            Some(&Effect::Wake { at }) => {
                self.now = at;
                Input::Wake
            }
            _ => return effects,
        };
        effects.extend(self.send(next));
        effects
    }

    fn shown(&self) -> Snapshot {
        self.table.snapshot(Some(YOU))
    }

    fn act(&self, action: Action) -> Input {
        Input::Act { seat: YOU, decision: self.shown().decision, action }
    }

    fn step(&mut self) {
        let shown = self.shown();
        self.send(match shown.view.phase {
            Phase::Over => {
                Input::Ready { seat: YOU, hand: shown.sheet.len(), face_down: FaceDown::WhenBehind }
            }
            _ => self.act(plain(&shown.view.legal)),
        });
    }
}

#[test]
fn every_preset_plays_to_its_end_and_resumes_from_any_save() {
    for &preset in Preset::ALL {
        let mut host = Host::new(preset, FaceDown::WhenBehind);
        while host.shown().view.outcome.is_none() {
            assert_eq!(host.shown().key, None);
            host.step();
            if host.shown().sheet.len() < 2 {
                let resumed = Host::open(&host.table.record().write()).unwrap();
                assert_eq!(resumed.shown(), host.shown(), "{preset:?}");
            }
        }
        assert_eq!(DealKey::new(host.shown().key.unwrap()).commitment(), host.shown().commitment);
    }
}

#[test]
fn bots_are_shown_earlier_hands_and_the_page_is_not() {
    let mut host = Host::new(Preset::Standard, FaceDown::Never);
    while host.shown().sheet.is_empty() || host.shown().view.phase != Phase::Bidding {
        host.step();
    }
    let effects = host.send(host.act(plain(&host.shown().view.legal)));
    let shown = effects.iter().find_map(|effect| match effect {
        Effect::Think(task) => Some(task.view.earlier.len()),
        _ => None,
    });
    assert_eq!((shown, host.shown().view.earlier.len()), (Some(1), 0));
}

#[test]
fn a_repeated_action_does_nothing_and_an_illegal_one_is_refused() {
    let mut host = Host::new(Preset::Standard, FaceDown::Never);
    let refusal = Refusal::BidRange { least: 1, most: 13 };
    let too_high = host.act(Action::Bid(Bid::Tricks(14)));
    assert_eq!(host.send(too_high), [Effect::Refuse { seat: YOU, refusal }]);
    let bid = host.act(Action::Bid(Bid::Tricks(3)));
    host.send(bid.clone());
    assert_eq!(host.send(bid), []);
}

#[test]
fn cards_come_face_down_when_asked_or_far_behind() {
    assert_eq!(Host::new(Preset::Standard, FaceDown::Always).shown().view.hand, None);
    for (behind, down) in [(99, false), (100, true)] {
        let host = Host::open(&format!(r#"{{"start": {{"scores": [0, {behind}]}}, "hands": []}}"#));
        assert_eq!(host.unwrap().shown().view.hand.is_none(), down);
    }
}

#[test]
fn a_bot_waits_while_its_partner_may_take_a_blind_contract() {
    let mut host = Host::open(
        r#"{"rules": "kitchen-table", "hands": [{"dealer": 0, "tricks": [0, 6, 1, 6]}]}"#,
    )
    .unwrap();
    host.step();
    assert_eq!(host.shown().view.turn, Some(Seat::new(2)));
    host.send(host.act(Action::Bid(Bid::Blind(6))));
    assert_eq!(host.shown().view.phase, Phase::Playing);
}

#[test]
fn undo_returns_to_the_last_decision_and_marks_the_match() {
    let mut host = Host::new(Preset::Standard, FaceDown::Never);
    assert!(!host.shown().can_undo);
    host.step();
    let before = host.shown();
    host.step();
    host.send(Input::Undo { seat: YOU, decision: host.shown().decision });
    assert_eq!(host.shown().view, before.view);
    assert!(host.shown().assisted && !before.assisted);
}

#[test]
fn undo_goes_back_past_a_forced_card() {
    let mut host = Host::new(Preset::Standard, FaceDown::Never);
    let mut choice = host.shown().view;
    while host.shown().view.legal.len() > 1 {
        choice = host.shown().view;
        host.step();
    }
    host.step();
    host.send(Input::Undo { seat: YOU, decision: host.shown().decision });
    assert_eq!(host.shown().view, choice);
}

#[test]
fn bots_keep_the_pace() {
    let time = |pace| {
        let mut host = Host::new(Preset::Standard, FaceDown::Never);
        host.table.set_pace(pace);
        let began = host.now;
        (0..5).for_each(|_| host.step());
        host.now - began
    };
    assert_eq!(time(Pace::Instant), 0);
    assert!(time(Pace::Slow) > time(Pace::Normal) && time(Pace::Normal) > time(Pace::Fast));
}

#[test]
fn chosen_or_foreign_deals_are_not_counted() {
    let rules = Rules::default();
    let keyed =
        Table::new(rules, &players(&rules), Default::default(), Some(DealKey::new("a")), &ENTROPY);
    assert!(!Host::start(keyed).shown().counted);
    assert!(!Host::open(r#"{"hands": []}"#).unwrap().shown().counted);
    assert!(Host::new(Preset::Standard, FaceDown::Never).shown().counted);
    let only_bids = Host::open(r#"{"hands": [{"bids": [3, 3, 3, 3]}]}"#);
    assert_eq!(only_bids.err(), Some(OpenError::ScorePad));
}

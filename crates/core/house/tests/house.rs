use proptest::prelude::*;
use spades_house::{
    Blocked, Control, Edits, House, Rule, family, in_words, preset_name, signal_names, summary,
    title, with_signals_of, without_signals,
};
use spades_rules::{Preset, Rules, Teams};

fn rule(key: &str) -> &'static Rule {
    Rule::ALL.iter().find(|rule| rule.key == key).unwrap()
}

fn values(rule: &Rule) -> Vec<i32> {
    match rule.control {
        Control::Switch => vec![0, 1],
        Control::Pick(picks) => picks.iter().map(|pick| pick.0).collect(),
        Control::Number { min, max, none, .. } => {
            [min, max].into_iter().chain(none.map(|_| 0)).collect()
        }
    }
}

/// Whatever some taps in the picker lead to.
fn any_rules() -> impl Strategy<Value = Rules> {
    let taps = prop::collection::vec((0..Rule::ALL.len(), 0..60usize), 0..40);
    (prop::sample::select(Preset::ALL), taps).prop_map(|(preset, taps)| {
        taps.into_iter().fold(preset.rules(), |rules, (index, pick)| {
            let (rule, values) = (&Rule::ALL[index], values(&Rule::ALL[index]));
            rule.change(&rules, values[pick % values.len()]).map_or(rules, |(rules, _)| rules)
        })
    })
}

fn prose(rules: &Rules) -> String {
    in_words(rules).into_iter().flat_map(|each| each.sentences).map(|s| s.text + " ").collect()
}

fn all_signals() -> Rules {
    let on = |rules, signal: &Rule| signal.change(&rules, 1).unwrap().0;
    Rule::SIGNALS.iter().fold(Rules::default(), on)
}

proptest! {
    #[test]
    fn the_signals_named_and_explained_are_those_in_force(rules in any_rules()) {
        let (signals, names) = (rules.signals(), signal_names(&rules).unwrap_or_default());
        let in_force = [signals.high_low, signals.top_of_sequence, signals.big_five];
        for (signal, in_force) in Rule::SIGNALS.iter().zip(in_force) {
            prop_assert_eq!(names.contains(signal.label), in_force);
            prop_assert_eq!(prose(&rules).contains(signal.label), in_force);
        }
    }

    #[test]
    fn links_round_trip(rules in any_rules(), name in "\\PC{0,50}") {
        let house = House::new(&name, rules);
        prop_assert_eq!(House::from_link(&format!("#{}", house.to_link())), Ok(house));
    }

    #[test]
    fn a_cut_link_never_panics(rules in any_rules(), cut in 0..200usize) {
        let link = House::new("Zoë’s", rules).to_link();
        if let Ok(house) = House::from_link(&link[..cut.min(link.len())]) {
            prop_assert!("Zoë’s".starts_with(house.name().split('%').next().unwrap()));
        }
    }

    #[test]
    fn trying_values_and_going_back_leaves_the_rules_as_they_were(
        start in any_rules(),
        index in 0..Rule::ALL.len(),
        picks in prop::collection::vec(0..60usize, 1..4),
    ) {
        let (rule, mut edits, mut rules) = (&Rule::ALL[index], Edits::default(), start);
        let tried = picks.into_iter().map(|pick| values(rule)[pick % values(rule).len()]);
        for value in tried.chain([rule.value(&start)]) {
            rules = edits.change(rule, &rules, value).map_or(rules, |(rules, _)| rules);
        }
        prop_assert_eq!(rules, start);
    }

    /// Setting the options from the top down reaches any rules from any others.
    #[test]
    fn there_is_no_dead_end(from in any_rules(), to in any_rules()) {
        let reached = Rule::ALL.iter().try_fold(from, |rules, rule| {
            rule.change(&rules, rule.value(&to)).map(|(rules, _)| rules)
        });
        prop_assert_eq!(reached, Ok(to));
    }
}

#[test]
fn every_option_has_a_control() {
    let mut written = std::collections::BTreeSet::new();
    for rule in Rule::ALL {
        for value in values(rule) {
            let (rules, _) = rule.change(&Rules::default(), value).unwrap();
            written.extend(rules.to_json().as_object().unwrap().keys().cloned());
        }
    }
    // `Debug` names every field, even one that no control sets.
    let fields = format!("{:?}", Rules::default().options()).matches(':').count();
    assert_eq!((written.len(), Rule::ALL.len()), (fields, fields));
}

#[test]
fn every_value_is_written_out_wherever_it_makes_a_difference() {
    let jokers = rule("deck").change(&Rules::default(), 1).unwrap().0;
    for rule in Rule::ALL {
        let starts = [Rules::default(), Preset::KitchenTable.rules(), jokers];
        let start = starts.into_iter().find(|start| rule.idle(start).is_none()).unwrap();
        for value in values(rule) {
            let (rules, _) = rule.change(&start, value).unwrap();
            assert_eq!(rule.value(&rules), value);
            assert_eq!(prose(&rules) == prose(&start), rules == start, "{} = {value}", rule.key);
        }
    }
}

#[test]
fn what_gave_way_comes_back_even_after_other_changes() {
    let (mut edits, mut rules) = (Edits::default(), Rules::default());
    for (key, value) in
        [("bidding", 1), ("target", 300), ("players", 3), ("players", 4), ("bidding", 0)]
    {
        rules = edits.change(rule(key), &rules, value).unwrap().0;
    }
    assert_eq!(title(&rules), "Standard to 300");
    for (key, value) in [("bidding", 1), ("zero_bid", 2), ("bidding", 0)] {
        rules = edits.change(rule(key), &rules, value).unwrap().0;
    }
    assert_eq!(rule("zero_bid").value(&rules), 2, "the player chose this one");
}

#[test]
fn the_lowest_trump_named_is_in_the_pack() {
    let (six, _) = rule("deck").change(&Preset::SixPlayer.rules(), 4).unwrap();
    assert!(prose(&six).contains("down to 4♠. "), "{}", prose(&six));
    let (six, _) = rule("deck").change(&six, 1).unwrap();
    assert!(prose(&six).contains("down to 2♠. "), "{}", prose(&six));
}

#[test]
fn three_players_move_to_solo_and_back() {
    let (three, notes) = Rule::PLAYERS.change(&Preset::KitchenTable.rules(), 3).unwrap();
    assert_eq!(three.options().teams, Teams::Solo);
    assert_eq!(notes[0], "Everyone now plays solo.");
    assert_eq!(notes.len(), 4);
    assert_eq!(rule("teams").change(&three, 0), Err(Blocked::Clash("pairs need 4 or 6 players")));
    assert_eq!(Rule::PLAYERS.change(&three, 4).unwrap().0.options().teams, Teams::Pairs);

    let (five, _) = Rule::PLAYERS.change(&Preset::Short.rules(), 5).unwrap();
    assert_eq!(title(&five), "Five players to 200");
    assert_eq!(Rule::PLAYERS.change(&five, 4).unwrap().0, Preset::Short.rules());
}

#[test]
fn steppers_stop_at_the_ends_and_pass_through_none() {
    for (key, from, up, to) in [
        ("bag_limit", 2, false, 0),
        ("bag_limit", 0, false, 0),
        ("bag_limit", 0, true, 2),
        ("bag_limit", 20, true, 20),
        ("floor", -50, true, 0),
        ("floor", 0, true, 0),
        ("floor", 0, false, -50),
        ("floor", i32::MIN, false, i32::MIN),
        ("target", 75, false, 50),
        ("target", 4990, true, 5000),
    ] {
        assert_eq!(rule(key).step(from, up), to, "{key} from {from}");
    }
}

#[test]
fn typed_numbers_are_read_as_meant_or_refused() {
    for (typed, value) in [("300", -300), ("−250", -250), (" none ", 0), ("", 0)] {
        assert_eq!(rule("floor").read(typed), Ok(value));
    }
    for typed in ["1,000", "1 000", "1.000", "1\u{202f}000", "+1000", " 1000 "] {
        assert_eq!(rule("target").read(typed), Ok(1000));
    }
    for typed in ["", "49", "1,00", ",500", "5 0", "2.5", "four", "-100", "99999999999"] {
        assert_eq!(rule("target").read(typed), Err(Blocked::OutOfRange { min: 50, max: 5000 }));
    }
}

#[test]
fn presets_know_their_names() {
    for &preset in Preset::ALL {
        assert_eq!(family(&preset.rules()), Some(preset));
        assert_eq!(title(&preset.rules()), preset_name(preset));
        assert_eq!(House::from_link(preset.key()).unwrap().rules(), preset.rules());
    }
}

#[test]
fn a_preset_with_signals_is_still_that_preset() {
    for &preset in Preset::ALL {
        let rules = with_signals_of(&preset.rules(), &all_signals());
        assert_eq!((family(&rules), without_signals(&rules)), (Some(preset), preset.rules()));
    }
    let named = |preset: Preset| {
        let rules = with_signals_of(&preset.rules(), &all_signals());
        [title(&rules), summary(&rules)]
    };
    let jokers = ["Jokers with signals", "Jokers. Signals: High-low, Top of a sequence."];
    assert_eq!(named(Preset::Jokers), jokers);
    assert_eq!(named(Preset::Solo), ["Solo", "Solo."]);
}

#[test]
fn signals_outlast_a_change_of_table_size() {
    let (three, notes) = Rule::PLAYERS.change(&all_signals(), 3).unwrap();
    assert_eq!(title(&three), "Three players");
    assert_eq!(notes, Rule::PLAYERS.change(&Rules::default(), 3).unwrap().1);
    assert_eq!(Rule::PLAYERS.change(&three, 4).unwrap().0, all_signals());
}

#[test]
fn a_link_has_only_the_signals_that_are_on() {
    let (rules, _) = rule("big_five").change(&Rules::default(), 1).unwrap();
    assert_eq!(House::new("", rules).to_link(), "rules=1&preset=standard&big_five=true");
}

#[test]
fn big_five_names_the_top_trumps_of_the_deck() {
    assert!(prose(&all_signals()).contains("shows A♠ or K♠ and"));
    let (jokers, _) = rule("deck").change(&all_signals(), 1).unwrap();
    assert!(prose(&jokers).contains("shows one of the two top trumps and"));
}

#[test]
fn the_words_name_the_cards_taken_out() {
    let six = prose(&Preset::SixPlayer.rules());
    assert!(six.contains("Taken out of the pack: 2♣, 2♥, 2♦, 2♠. Each is dealt 8 cards."), "{six}");
}

#[test]
fn a_link_that_was_shared_still_opens() {
    let link =
        "rules=1&preset=jokers&target=300&set=zero&floor=null&boston=false&name=%3Cb%3E%20%26";
    let house = House::from_link(link).unwrap();
    let expected = r#"{"preset":"jokers","target":300,"set":"zero","floor":null,"boston":false}"#;
    assert_eq!(house.rules(), Rules::from_json(&expected.parse().unwrap()).unwrap());
    assert_eq!((house.name(), house.to_link().as_str()), ("<b> &", link));
}

#[test]
fn a_bad_link_is_refused_with_its_cause() {
    for (link, cause) in [
        ("stats", "it is not a link to house rules"),
        ("rules=2&x", "it comes from a newer version of Spades"),
        ("rules=1&preset=bridge", "there is no preset called “bridge”"),
        ("rules=1&colour=red", "there is no rule called “colour”"),
        ("rules=1&set=zero&set=zero", "“set” is given twice"),
        ("rules=1&target=7", "target cannot be “7”: it must be a whole number from 50 to 5000"),
        ("rules=1&floor=0", "floor cannot be “0”: it must be a whole number below 0"),
        ("rules=1&deck=9", "deck cannot be “9”: it is not one of the choices"),
        ("rules=1&players=3", "teams cannot go with players: pairs need 4 or 6 players"),
        ("rules=1&name=%FF", "the name is damaged"),
    ] {
        assert_eq!(House::from_link(link).unwrap_err().to_string(), cause);
    }
}

#[test]
fn an_option_changed_back_on_a_later_visit_brings_back_what_gave_way() {
    let visit =
        |rules: &Rules, value| Edits::default().change(rule("bidding"), rules, value).unwrap().0;
    for preset in [Preset::Standard, Preset::Tournament, Preset::Jokers] {
        let rules = Rule::TARGET.change(&preset.rules(), 300).unwrap().0;
        assert_eq!(visit(&visit(&rules, 1), 0), rules);
    }
}

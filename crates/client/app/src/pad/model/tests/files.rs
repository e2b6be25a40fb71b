//! A pad as it is stored, imported and exported.

use super::*;

#[test]
fn a_match_played_on_screen_imports_with_its_scores() {
    for &preset in Preset::ALL {
        let (mut game, key) = (Game::new(preset.rules()), DealKey::new("pad"));
        while game.sheet().len() < 2 && game.deal_by(&key).is_ok() {
            while let Some(seat) = game.turn() {
                game.act(seat, game.view(seat).legal[0]).unwrap();
            }
        }
        _ = game.deal_by(&key);
        let mut pad = Pad::import(1, game.record().write().as_bytes()).unwrap();
        assert_eq!(pad.reckon().game.standing(), game.standing(), "{preset:?}");
        // Opening a hand to correct it, and changing nothing, changes nothing.
        for (index, row) in pad.reckon().rows.iter().enumerate() {
            let form = Form::read(&row.setting.rules, &pad.hands()[index]);
            pad.correct(index, form.write(&row.setting, Step::Tricks), &form);
        }
        assert_eq!(pad.reckon().game.standing(), game.standing(), "{preset:?}");
    }
}

#[test]
fn a_draft_with_no_tricks_is_flagged_where_it_stands() {
    let text = r#"{"hands": [{"bids": [3,3,3,3], "tricks": [4,3,3,3]}], "drafts": [{"at": 0}]}"#;
    let pad = Pad::import(1, text.as_bytes()).unwrap();
    let missing = Flag::Refused(HandError::MissingTricks(Seat::new(0)));
    assert_eq!(pad.reckon().rows[0].score, Err(missing));
    assert_eq!(totals(&pad), [(61, 1), (60, 0)]);
}

#[test]
fn a_file_of_endless_drafts_is_refused() {
    let text = format!(r#"{{"hands": [], "drafts": [{}]}}"#, ["{}"; 201].join(","));
    let error = Pad::import(1, text.as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "it has 201 drafts, and a pad takes at most 200");
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let mut pad = two_hands();
    for (typed, name) in pad.typed_names.iter_mut().zip(["<b>x</b>", "a;@b", "\"Q\",\n", " =1+1"]) {
        *typed = name.into();
    }
    pad.form.add_renege(Side::new(1));
    enter(&mut pad, &[0, 3, 4, 3], &[0, 3, 4, 3]);
    let csv = pad.to_csv(&str::to_owned);
    let lines: Vec<&str> = csv.split("\r\n").collect();
    assert!(lines[0].starts_with("\u{feff}Hand,Dealer,\"<b>x</b> bid\""));
    assert!(lines[0].contains(r#","a;'@b tricks","""Q"", bid","""Q"", tricks","'=1+1 bid","#));
    assert_eq!(lines[1], r#"1,"'=1+1",3,5,2,2,2,4,2,2,5,9,54,54,4,4,4,40,40,0,"#);
    assert_eq!(lines[2], r#"2,"<b>x</b>",2,5,1,3,2,5,2,0,4,10,-54,0,0,3,3,30,70,0,"#);
    let notes = "Not scored: 10 tricks, not 13. a;'@b & =1+1: Renege (-3 tricks)";
    assert_eq!(lines[3], format!(r#"3,"a;'@b",nil,0,3,3,4,4,3,3,4,4,,,,6,6,,,,"{notes}""#));
}

#[test]
fn stored_pads_still_open() {
    let stored = spades_storage::keys::PADS
        .decode(include_str!("../../../../../storage/fixtures/pads-1.json"))
        .unwrap();
    let pad = Pad::open(&stored.pads[0]).unwrap();
    assert_eq!(pad.names(), ["Ann", "West", "Cy", "Di"]);
    assert_eq!(totals(&pad), [(0, 0), (70, 0)]);
    assert_eq!(flags(&pad), ["", "", "12 tricks, not 13"]);
    assert_eq!(
        (pad.form.step(&pad.reckon().next_setting()), pad.form.bid(&pad.rules(), alone(1))),
        (Step::Tricks, Bid::Nil)
    );
    assert_eq!(pad.form.adjustments[0].label, "Renege");
}

#[test]
fn a_stored_blind_contract_is_still_blind() {
    let mut saved = Pad::new(1, Preset::KitchenTable.rules()).saved();
    saved.form = serde_json::json!({"dealer": 3, "step": "bids", "adjustments": [], "tricks": null,
        "bids": [{"Blind": 7}, {"Tricks": 3}, {"Blind": 7}, {"Tricks": 2}, {"Tricks": 3}, {"Tricks": 3}],
        "bids_by_side": false, "tricks_by_side": true, "apart": [false, false, false, false, false, false]});
    let pad = Pad::open(&saved).unwrap();
    assert_eq!(
        [0, 1].map(|seat| pad.form.bid(&pad.rules(), pair(seat))),
        [Bid::Blind(7), Bid::Tricks(5)]
    );
}

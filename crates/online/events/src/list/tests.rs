use proptest::prelude::*;

use super::*;

/// Answers the questions in their order.
fn answered(text: &str, choices: &[usize]) -> Reading {
    let mut answers = BTreeMap::new();
    for (index, &choice) in choices.iter().enumerate() {
        let reading = read(text.as_bytes(), &answers).unwrap();
        answers.insert(reading.questions[index].key.clone(), choice);
    }
    read(text.as_bytes(), &answers).unwrap()
}

fn shown(reading: &Reading) -> String {
    let entries = reading.entries.iter().map(|Entry { names, team }| {
        let team = team.as_ref().map_or(String::new(), |team| format!("[{}] ", team.as_str()));
        team + &Vec::from_iter(names.iter().map(Name::as_str)).join("+")
    });
    Vec::from_iter(entries).join(" | ")
}

#[track_caller]
fn reads(text: &str, expected: &str) {
    let reading = answered(text, &[]);
    assert_eq!((shown(&reading).as_str(), reading.questions), (expected, vec![]), "{text:?}");
}

/// `expected` is the reading for each option of the only question.
#[track_caller]
fn asks(text: &str, expected: &[&str]) {
    let questions = answered(text, &[]).questions;
    assert_eq!(questions.len(), 1, "{text:?}");
    let readings = (0..questions[0].options.len()).map(|choice| shown(&answered(text, &[choice])));
    assert_eq!(Vec::from_iter(readings), expected, "{text:?}");
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes.as_ref(), &BTreeMap::new()).unwrap_err()
}

#[test]
fn a_list_reads_the_same_however_it_is_typed() {
    for text in [
        "Ann\nBo\nCy",
        "\u{feff}Ann\r\nBo\r\nCy\r\n",
        "Ann\r\rBo\r\rCy",
        "1. Ann\n2) Bo\n(3) Cy",
        "1 Ann\n2 Bo\n3 Cy",
        "1 - Ann\n2: Bo\n#3 Cy",
        "- Ann\n* Bo\n•\tCy",
        "Ann, Bo, Cy",
        "Ann, Bo, and Cy",
        "Players:\nAnn\nBo\nCy\nTotal: 3",
        "Ann <ann@example.org>; Bo (bo@example.org); Cy - 555 010 0199",
    ] {
        reads(text, "Ann | Bo | Cy");
    }
}

#[test]
fn a_sheet_reads_the_same_however_it_is_saved() {
    for text in [
        "Name,E-mail\nAnn Lee,a@example.org\nBo Ng,",
        "sep=;\nNo;Full name;Notes\n1;Ann Lee;late, maybe\n2;Bo Ng;\"a;\nb\"",
        "\t\t\n\tSurname\t\tFirst name\n\tLee\t\tAnn\n\tNg\t\tBo",
        "Name,Surname,Member\nAnn,Lee,Gold\nName,Surname,Member\nBo,Ng,Guest",
        "Name,First name,Last name\nAnn Lee,Ann,Lee\n,Bo,Ng",
        "1,Ann Lee,a@example.org,+1 555 0100,yes,3 May 2024\n2,Bo Ng,,,no,2024-05-04",
    ] {
        reads(text, "Ann Lee | Bo Ng");
    }
}

#[test]
fn what_is_left_out_is_noted_with_its_line() {
    let reading = answered(
        "Spring Cup\n\nName;Paid\nAnn;5\n\n\n;5\nBot Al;5\n42;5\nBo;5;late\nTotal;25",
        &[],
    );
    assert_eq!(shown(&reading), "Ann | Bo");
    assert_eq!(
        reading.notes,
        [
            "Line 1: “Spring Cup” was left out. It is above the header.",
            "Line 7: There is no name, so it was left out.",
            "Line 8: “Bot Al” was left out. Only bots have names that start with “Bot”. Pick another name.",
            "Line 9: “42” was left out. It is not a name.",
            "Line 10: “late” was left out. Its column has no header.",
            "Line 11: “Total, 25” was left out. It is a total.",
        ]
    );
}

#[test]
fn pairs_are_read_from_a_line_or_from_columns() {
    for text in ["Ann & Bo", "Ann and Bo", "Ann + Bo", "Ann / Bo", "Ann/Bo", "Name,Partner\nAnn,Bo"]
    {
        reads(text, "Ann+Bo");
    }
    for text in [
        "Aces: Ann & Bo",
        "Team name,Player 1,Player 2\nAces,Ann,Bo",
        "Team,Name\nAces,Ann\naces,Bo",
    ] {
        reads(text, "[Aces] Ann+Bo");
    }
}

#[test]
fn two_text_columns_with_no_header_are_asked_about() {
    asks(
        "Ann,Lee\nBo,Ng",
        &[
            "Ann+Lee | Bo+Ng",
            "Ann Lee | Bo Ng",
            "Lee Ann | Ng Bo",
            "Ann | Lee | Bo | Ng",
            "Ann | Bo",
        ],
    );
    assert_eq!(
        shown(&answered("Aces,Ann & Bo\nKings,Cy & Di", &[0])),
        "[Aces] Ann+Bo | [Kings] Cy+Di"
    );
    assert_eq!(shown(&answered("Ann,Member,no\nBo,Guest,yes", &[4])), "Ann | Bo");
    assert_eq!(shown(&answered("Name,Name\nAnn,Bo", &[3])), "Ann | Bo");
}

#[test]
fn a_line_that_may_be_a_title_or_a_footer_is_asked_about() {
    asks("Tuesday Club\nAnn\nBo", &["Ann | Bo", "Tuesday Club | Ann | Bo"]);
    asks("Thursday\n1. Ann\n2. Bo", &["Ann | Bo", "Thursday | Ann | Bo"]);
    asks("Riverside\n\nAnn\nBo", &["Ann | Bo", "Riverside | Ann | Bo"]);
    assert_eq!(shown(&answered("Nom;Courriel;Paid\nAnn;a@example.org;yes", &[0])), "Ann");
    asks("Ann\nBo\n\nThanks", &["Ann | Bo", "Ann | Bo | Thanks"]);
}

#[test]
fn a_stray_word_in_a_column_of_numbers_is_likeliest_no_name() {
    assert_eq!(shown(&answered("Ann,5\nBo,owes\nCy,5", &[0])), "Ann | Bo | Cy");
}

#[test]
fn a_title_can_have_several_lines() {
    let text = "Venue,Riverside\nDate,2024-05-01\n\nAnn,a@example.org,5\nBo,b@example.org,5";
    assert_eq!(shown(&answered(text, &[0, 0])), "Ann | Bo");
}

#[test]
fn a_first_row_like_the_others_is_no_title() {
    reads("Ann,a@example.org,1.05E+01\n\nBo,b@example.org,５\nCy,c@example.org,5", "Ann | Bo | Cy");
}

#[test]
fn the_last_two_in_a_line_of_names_are_asked_about() {
    asks("Ann, Bo, Cy and Di", &["Ann | Bo | Cy | Di", "Ann | Bo | Cy+Di"]);
}

#[test]
fn a_name_can_look_like_a_header_or_a_numbered_line() {
    reads(
        "Player 1\nPlayer A\n50 Cent\nJo Page\n**Al**",
        "Player 1 | Player A | 50 Cent | Jo Page | **Al**",
    );
}

#[test]
fn a_name_that_comes_twice_is_asked_about() {
    asks("Ann\nBo\nANN", &["Ann | Bo", "Ann | Bo | ANN 2"]);
    asks("Ann\nAnn & Bo", &["Ann+Bo", "Ann | Ann 2+Bo"]);
    assert_eq!(
        answered("Ann\nAnn", &[]).questions[0].words,
        "“Ann” is on lines 1 and 2. Is that one person?"
    );
}

#[test]
fn an_answer_that_is_no_option_reads_as_the_first() {
    assert_eq!(answered("Ann,Lee", &[9]), answered("Ann,Lee", &[]));
}

#[test]
fn long_names_are_shortened_and_stay_different() {
    let text = "Christopher Montgomery\nChristopher Macallister";
    reads(text, "Christopher M. | Christopher M. 2");
    assert_eq!(
        answered(text, &[]).notes[0],
        "Line 1: “Christopher Montgomery” was shortened to “Christopher M.”. A name can have up to 20 characters."
    );
    reads(&"é".repeat(30), &"é".repeat(20));
}

#[test]
fn formulas_and_markup_stay_as_typed() {
    reads("=SUM(A1)\n<b>x</b>\n'=A1 + B1\n't Hart", "=SUM(A1) | <b>x</b> | =A1 + B1 | 't Hart");
}

#[test]
fn what_cannot_be_read_is_refused_with_the_fix() {
    for bytes in [&b"Zo\xeb"[..], b"PK\x03\x04\x14\0"] {
        assert_eq!(
            refusal(bytes),
            "This file is not UTF-8 text. Save it as “CSV UTF-8”, or paste the names."
        );
    }
    assert_eq!(
        refusal("Ann\n\"Bo\nCy"),
        "Line 2 opens a quotation mark and never closes it. Remove it."
    );
    for text in ["Ann & Bo & Cy", "\"Ann\nBo\""] {
        assert_eq!(
            refusal(text),
            "Line 1 is not one player or one pair. Put each on its own line."
        );
    }
    assert_eq!(
        refusal("Name\n\n"),
        "The list has no names. Put one player or one pair on each line."
    );
}

#[test]
fn a_list_has_up_to_256_people_and_64_kb() {
    let list =
        |count, rest| String::from_iter((0..count).map(|number| format!("P{number}{rest}\n")));
    assert_eq!(answered(&list(256, ""), &[]).entries.len(), 256);
    assert_eq!(answered(&list(256, ",Lee"), &[]).entries.len(), 256);
    for text in [list(257, ""), "a\n".repeat(MOST_BYTES / 2), "a,".repeat(MOST_BYTES / 2)] {
        assert_eq!(
            refusal(text),
            "A list can have up to 256 people, and this one is longer. Shorten it."
        );
    }
    assert_eq!(
        refusal("a".repeat(MOST_BYTES + 1)),
        "A list can be up to 64 KB. Paste only the names."
    );
}

proptest! {
    #[test]
    fn no_bytes_cause_a_panic(bytes: Vec<u8>) {
        let _ = read(&bytes, &BTreeMap::new());
    }

    #[test]
    fn entries_have_one_or_two_names_and_no_name_comes_twice(
        text in "(Ann|ann|Bo|Name|Team|Partner|Total|sep=|1\\.| & |: |\n|\n|[,;\t\r\"' ]|\\PC){0,40}",
        choice in 0..6usize,
    ) {
        let mut answers = BTreeMap::new();
        for _ in 0..3 {
            let Ok(reading) = read(text.as_bytes(), &answers) else { break };
            let mut seen = std::collections::BTreeSet::new();
            for Entry { names, .. } in &reading.entries {
                prop_assert!(matches!(names.len(), 1 | 2));
                prop_assert!(names.iter().all(|name| seen.insert(name.as_str().to_lowercase())));
            }
            answers.extend(reading.questions.into_iter().map(|question| (question.key, choice)));
        }
    }
}

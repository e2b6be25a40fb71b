//! A pad as a spreadsheet: one row a hand.

use spades_rules::{HandRecord, Rules, Seat, Side};

use super::{Form, Pad, Row, Step};
use crate::csv::{self, text};

impl Pad {
    pub fn to_csv(&self, reword: &dyn Fn(&str) -> String) -> String {
        let (rules, names) = (self.rules(), self.names());
        let side_name = |side| spades_ui::side_name(&rules, &names, side);
        let mut head = vec!["Hand".to_owned(), "Dealer".to_owned()];
        let mut title = |name: &str, columns: &[&str]| {
            head.extend(columns.iter().map(|column| text(&format!("{name} {}", reword(column)))));
        };
        for seat in partnered(&rules) {
            title(&names[seat.index()], &["bid", "tricks"]);
        }
        for side in rules.sides() {
            title(&side_name(side), &["bid", "tricks", "points", "total", "bags"]);
        }
        head.push("Notes".into());

        let mut rows = vec![head];
        for (hand, row) in self.hands().iter().zip(self.reckon().rows) {
            let dealer = &names[hand.dealer.unwrap_or_default().index()];
            let mut cells = vec![row.setting.number().to_string(), text(dealer)];
            cells.extend(partnered(&rules).flat_map(|seat| player_cells(hand, &row, seat)));
            cells.extend(rules.sides().flat_map(|side| side_cells(hand, &row, side)));
            let flag = row.score.as_ref().err().map(|flag| flag.words(&names, reword));
            let adjustments = hand.adjustments.iter().map(|each| {
                let effect = match (each.tricks, each.points) {
                    (0, points) => format!("{points:+}"),
                    (tricks, 0) => reword(&format!("-{tricks} tricks")),
                    (tricks, points) => reword(&format!("-{tricks} tricks, {points:+}")),
                };
                format!("{}: {} ({effect})", side_name(each.side), each.label)
            });
            let flag = flag.map(|flag| format!("Not scored: {flag}"));
            cells.push(text(&flag.into_iter().chain(adjustments).collect::<Vec<_>>().join(". ")));
            rows.push(cells);
        }
        csv::file(&rows)
    }
}

/// A solo player's columns are their side's.
fn partnered(rules: &Rules) -> impl Iterator<Item = Seat> {
    rules.seats().filter(|&seat| rules.partner(seat).is_some())
}

/// Blank where the pair entered one number.
fn player_cells(hand: &HandRecord, row: &Row, seat: Seat) -> [String; 2] {
    let rules = &row.setting.rules;
    let written = Form::read(rules, hand).write(&row.setting, Step::Tricks);
    let pair = || rules.seats_of(rules.side_of(seat)).map(Seat::index);
    let own_bid = pair().all(|each| written.bids.get(each).is_some_and(Option::is_some));
    let own_count = pair().all(|each| written.tricks[each].is_some());
    let bid = hand.bids.get(seat.index()).copied().flatten().filter(|_| own_bid);
    let won = hand.tricks.get(seat.index()).copied().flatten().filter(|_| own_count);
    [cell(bid), cell(won)]
}

fn side_cells(hand: &HandRecord, row: &Row, side: Side) -> [String; 5] {
    let rules = &row.setting.rules;
    let won = rules.seats_of(side).filter_map(|seat| *hand.tricks.get(seat.index())?);
    let won = won.map(u32::from).sum::<u32>().to_string();
    let bid = Form::read(rules, hand).side_bid(rules, side);
    let score = row.score.as_ref().ok();
    [
        cell(Some(bid).filter(|_| !hand.bids.is_empty())),
        won,
        cell(score.map(|score| score.points(side))),
        cell(score.map(|score| score.after.scores[side])),
        cell(score.map(|score| score.after.bags[side])),
    ]
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

//! Cards laid out as they would be at the table: a fanned hand, or a trick.

use spades_rules::{Card, Face, Rules, Seat};

pub(crate) const NAMES: [&str; 4] = ["You", "Riley", "Sam", "Jordan"];

/// A card in a fan.
pub(crate) struct Held {
    /// `None` is face down.
    pub(crate) face: Option<Face>,
    pub(crate) marked: bool,
    pub(crate) dimmed: bool,
}

impl Held {
    pub(crate) fn new(face: Option<Face>) -> Held {
        Held { face, marked: false, dimmed: false }
    }

    fn name(&self) -> String {
        let name = self.face.map_or("A face-down card".to_owned(), Face::name);
        let marked = if self.marked { " (marked)" } else { "" };
        let dimmed = if self.dimmed { " (dimmed)" } else { "" };
        format!("{name}{marked}{dimmed}")
    }
}

/// A card centred on the origin, with a rectangle of the class `overlay` over it.
fn card(rules: &Rules, face: Option<Face>, overlay: Option<&str>) -> String {
    const BOX: &str = r#"x="-120" y="-168" width="240" height="336""#;
    let id = face.map_or("back".to_owned(), |face| face.to_string());
    let mut svg = format!(
        r##"<rect class="card-shadow" x="-125" y="-169" width="248" height="345" rx="20"/><use href="#card-{id}" {BOX}/>"##
    );
    let promoted = rules.options().deck.promoted();
    if face.is_some_and(|face| face.rank() == Some(2) && promoted.contains(&face)) {
        svg += &format!(r##"<use href="#mark-trump" {BOX}/>"##);
    }
    if let Some(class) = overlay {
        svg += &format!(r#"<rect class="{class}" {BOX} rx="16"/>"#);
    }
    svg
}

pub(crate) fn fan(rules: &Rules, hand: &[Held]) -> String {
    const MARK: &str = r#"<path class="card-mark" d="M-106-226h52l-26 42z"/>"#;
    // A few cards have room to spread wide and turn more.
    let (gap, turn): (f32, f32) = if hand.len() > 6 { (80.0, 1.5) } else { (135.0, 6.0) };
    let radius = gap / turn.to_radians();
    let middle = (hand.len() - 1) as f32 / 2.0;
    let cards: String = (0u8..)
        .zip(hand)
        .map(|(place, held)| {
            let angle = (f32::from(place) - middle) * turn;
            let mark = if held.marked { MARK } else { "" };
            let card = card(rules, held.face, held.dimmed.then_some("card-dimmed"));
            format!(r#"<g transform="rotate({angle} 0 {radius:.0})">{card}{mark}</g>"#)
        })
        .collect();
    let top = if hand.iter().any(|held| held.marked) { 236 } else { 180 };
    let half = middle * gap + 164.0;
    let label = hand.iter().map(Held::name).collect::<Vec<_>>().join(", ");
    format!(
        r#"<svg class="fan" role="img" aria-label="{label}" viewBox="-{half} -{top} {} {}" width="{:.0}">{cards}</svg>"#,
        2.0 * half,
        top + 236,
        0.8 * half,
    )
}

/// Four seats' cards round the middle of the table, South nearest.
pub(crate) fn trick(rules: &Rules, plays: &[(Seat, Card)], winner: Option<Seat>) -> String {
    const CARD_AT: [(i32, i32, i32); 4] = [(0, 176, 2), (-256, 0, -4), (0, -176, -2), (256, 0, 4)];
    const NAME_AT: [(i32, i32); 4] = [(0, 408), (-266, 232), (0, -372), (266, 232)];
    let mut svg = String::new();
    let mut label = Vec::new();
    for (place, &(seat, played)) in plays.iter().enumerate() {
        let (name, face, won) = (NAMES[seat.index()], rules.face(played), winner == Some(seat));
        let role = match (place == 0, won) {
            (true, true) => "led, won",
            (true, false) => "led",
            (false, true) => "won",
            (false, false) => "",
        };
        label.push(format!("{name}: {} {role}", face.name()).trim_end().to_owned());
        let ((x, y, angle), (name_x, name_y)) = (CARD_AT[seat.index()], NAME_AT[seat.index()]);
        let card = card(rules, Some(face), won.then_some("card-winning"));
        let beside_or_below =
            if x == 0 { r#"dx="14""#.to_owned() } else { format!(r#"x="{name_x}" dy="50""#) };
        svg += &format!(
            r#"<g transform="translate({x} {y})rotate({angle})">{card}</g><text x="{name_x}" y="{name_y}">{name}<tspan class="role" {beside_or_below}>{role}</tspan></text>"#
        );
    }
    // Until you have played, your hand takes the place of your card.
    let height = if winner.is_some() { 860 } else { 720 };
    format!(
        r#"<svg role="img" aria-label="{}" viewBox="-410 -425 820 {height}" width="240">{svg}</svg>"#,
        label.join("; ")
    )
}

//! The few strokes that everything is drawn with.

pub(crate) fn fill(path: &str, colour: &str) -> String {
    format!(r#"<path d="{path}" fill="{colour}"/>"#)
}

/// A see-through fill, for shade and light.
pub(crate) fn wash(path: &str, colour: &str, opacity: f32) -> String {
    format!(r#"<path d="{path}" fill="{colour}" fill-opacity="{opacity}"/>"#)
}

pub(crate) fn line(path: &str, colour: &str, width: f32) -> String {
    format!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#)
}

pub(crate) fn outlined(path: &str, inside: &str, edge: &str, width: f32) -> String {
    format!(r#"<path d="{path}" fill="{inside}" stroke="{edge}" stroke-width="{width}"/>"#)
}

/// Round dots strung along a path, `step` apart.
pub(crate) fn beads(path: &str, colour: &str, size: f32, step: f32) -> String {
    format!(
        r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{size}" stroke-dasharray="0 {step}"/>"#
    )
}

pub(crate) fn disc(x: i32, y: i32, radius: f32, colour: &str) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#)
}

/// The path of a circle.
pub(crate) fn ring(x: i32, y: i32, r: i32) -> String {
    format!("M{x} {}a{r} {r} 0 0 1 0 {}a{r} {r} 0 0 1 0-{1}Z", y - r, 2 * r)
}

/// The path of a rounded rectangle, `inset` from the card's edge.
pub(crate) fn border(inset: i32, r: i32) -> String {
    let (across, down) = (240 - 2 * (inset + r), 336 - 2 * (inset + r));
    let arc = format!("a{r} {r} 0 0 1");
    format!(
        "M{} {inset}h{across}{arc} {r} {r}v{down}{arc}-{r} {r}h-{across}{arc}-{r}-{r}v-{down}{arc} {r}-{r}Z",
        inset + r
    )
}

pub(crate) fn group(transform: &str, parts: &[String]) -> String {
    format!(r#"<g transform="{transform}">{}</g>"#, parts.concat())
}

/// The parts, and their reflection in the line x = 0.
pub(crate) fn mirrored(parts: &[String]) -> String {
    parts.concat() + &group("scale(-1 1)", parts)
}

/// The parts, and the same again upside down at the card's other end.
pub(crate) fn double_ended(parts: &[String]) -> String {
    parts.concat() + &group("rotate(180 120 168)", parts)
}

/// The parts, with `colour` as their [`SUIT`](crate::palette::SUIT) colour.
pub(crate) fn tinted(colour: &str, parts: &[String]) -> String {
    format!(
        r#"<g color="{colour}" fill="currentColor" stroke-linecap="round" stroke-linejoin="round">{}</g>"#,
        parts.concat()
    )
}

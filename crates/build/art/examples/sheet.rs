//! Prints a page that shows the deck large, overlapped as on a phone, and in four colours.
//! With the argument `favicon`, prints that instead.

use std::io::Write;

fn main() -> std::io::Result<()> {
    if std::env::args().nth(1).as_deref() == Some("favicon") {
        return std::io::stdout().write_all(&spades_art::icons()[0].bytes);
    }
    let mut names: Vec<String> = "SHCD"
        .chars()
        .flat_map(|suit| "AKQJT98765432".chars().map(move |rank| format!("{rank}{suit}")))
        .collect();
    names.extend(["BJ", "LJ", "back"].map(String::from));
    let row = |class: &str| {
        let cards = names.iter().map(|name| {
            let mark = if name == "2D" { r##"<use href="#mark-trump"/>"## } else { "" };
            format!(r##"<svg viewBox="0 0 240 336"><use href="#card-{name}"/>{mark}</svg>"##)
        });
        format!(r#"<p class="{class}">{}</p>"#, cards.collect::<String>())
    };
    let style = "body{background:#14503a} p svg{width:116px;margin:2px}
        .hand svg{width:76px;margin:0 -52px 0 0} .tiny svg{width:20px}
        .four{--suit-d:#1560bd;--suit-c:#15753a} .four svg{width:52px}";
    let rows = ["large", "hand", "four", "tiny"].map(row).concat();
    writeln!(
        std::io::stdout(),
        "<!doctype html><style>{style}</style>{}{rows}",
        spades_art::sprite()
    )
}

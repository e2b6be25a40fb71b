//! Markdown to HTML, with linkable headings, drawn suit signs and worked examples.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use spades_rules::Face;

use crate::example::{ExampleError, work};

pub(crate) struct Article {
    /// A list item for each section.
    pub(crate) contents: String,
    pub(crate) html: String,
}

/// A worked example that is unreadable or untrue.
#[derive(Debug, thiserror::Error)]
#[error("{cause}, in the example {setup}")]
pub(crate) struct BadExample {
    setup: String,
    cause: ExampleError,
}

impl Article {
    pub(crate) fn new(text: &str) -> Result<Article, BadExample> {
        let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
        let mut source = Parser::new_ext(text, options);
        let mut contents = String::new();
        let mut events = Vec::new();
        while let Some(event) = source.next() {
            events.push(match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    let title = text_until(&mut source, TagEnd::Heading(level));
                    let (id, title) = (slug(&title), escape(&title));
                    if level == HeadingLevel::H2 {
                        contents += &format!(r##"<li><a href="#{id}">{title}</a></li>"##);
                    }
                    Event::Html(format!(r#"<{level} id="{id}">{title}</{level}>"#).into())
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) => {
                    let block = text_until(&mut source, TagEnd::CodeBlock);
                    Event::Html(figure(&kind, &block)?.into())
                }
                Event::Text(text) => Event::InlineHtml(with_suit_signs(&text).into()),
                other => other,
            });
        }
        let mut html = String::new();
        html::push_html(&mut html, events.into_iter());
        // Neighbouring figures share one row.
        Ok(Article {
            contents,
            html: html.replace(&format!("{ROW_END}{ROW_START}"), "</figure><figure>"),
        })
    }
}

const ROW_START: &str = r#"<div class="figures"><figure>"#;
const ROW_END: &str = "</figure></div>";

fn figure(kind: &str, block: &str) -> Result<String, BadExample> {
    let (setup, caption) = block.split_once('\n').unwrap_or((block, ""));
    let picture =
        work(kind, setup).map_err(|cause| BadExample { setup: setup.to_owned(), cause })?;
    if caption.is_empty() {
        return Ok(picture);
    }
    let caption = Article::new(caption)?.html;
    Ok(format!("{ROW_START}{picture}<figcaption>{caption}</figcaption>{ROW_END}"))
}

fn text_until(source: &mut Parser, end: TagEnd) -> String {
    let inside = source.take_while(|event| *event != Event::End(end));
    inside
        .filter_map(
            |event| if let Event::Text(text) = event { Some(text.to_string()) } else { None },
        )
        .collect()
}

fn slug(title: &str) -> String {
    let title = title.to_lowercase().replace('’', "");
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// Draws the sign in a card's name, such as `A♠`, which phones would otherwise show as an emoji.
pub(crate) fn with_suit_signs(text: &str) -> String {
    let word = |word: &str| {
        let name = word.trim_end_matches([' ', '.', ',', ':', ';']);
        let face = name.parse::<Face>().ok().filter(|_| !name.is_ascii());
        let Some((face, suit)) = face.and_then(|face| Some((face, face.suit()?))) else {
            return escape(word);
        };
        format!(
            r##"<span class="named" role="img" aria-label="{}">{}<svg viewBox="0 0 100 100"><use href="#suit-{}"/></svg></span>{}"##,
            face.name(),
            name.trim_end_matches(suit.symbol()),
            suit.letter(),
            &word[name.len()..],
        )
    };
    text.split_inclusive(' ').map(word).collect()
}

//! The rules in force, to be read at the table.

use leptos::prelude::*;
use spades_house::{House, Section, Sentence, in_words};
use spades_rules::Rules;

use super::saved_house;
use crate::{icon::Glyph, icon::Icon, words::reword_under};

/// The rules written out under headings, with what differs from Standard marked.
#[component]
pub fn RulesInWords(
    rules: Rules,
    /// Heads the printed sheet, in place of any name that this browser has for the rules.
    #[prop(optional)]
    name: String,
) -> impl IntoView {
    let sections = in_words(&rules);
    let marked = sections.iter().flat_map(|each| &each.sentences).any(|each| each.unusual);
    let house = if name.is_empty() { saved_house(&rules) } else { House::new(&name, rules) };
    view! {
        <div class="rules-in-words">
            <a class="btn" href=format!("cribsheet.html#{}", house.to_link())>
                <Icon glyph=Glyph::List />
                "Print for real cards"
            </a>
            <p class="marks-key" hidden=!marked>"Marked rules differ from Standard."</p>
            {sections.into_iter().map(|section| rules_section(&rules, section)).collect_view()}
        </div>
    }
    .into_any()
}

pub fn rules_section(rules: &Rules, Section { title, sentences, .. }: Section) -> AnyView {
    let sentence = |Sentence { text, unusual, .. }| view! { <li class:unusual=unusual>{reword_under(rules, &text)}</li> };
    let sentences = sentences.into_iter().map(sentence).collect_view();
    view! { <section><h2>{title}</h2><ul>{sentences}</ul></section> }.into_any()
}

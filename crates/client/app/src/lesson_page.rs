//! A page of a lesson, as the course and the guided hand both show it.

use leptos::prelude::*;
use spades_course::Page;
use spades_ui::{CardFace, reword};

pub(crate) fn lesson_page(page: &Page) -> AnyView {
    let card = |code: &String| {
        view! { <span class:wins={page.marked.as_ref() == Some(code)}><CardFace code=code.clone() /></span> }
    };
    view! {
        <div class="example">{page.cards.iter().map(card).collect_view()}</div>
        <p>{reword(&page.text)}</p>
    }
    .into_any()
}

//! The page: a setup screen, then the scores above and the steppers below.

mod adjustments;
mod board;
mod correction;
mod dock;
mod editor;
mod menu;
mod pads;
mod setup;
mod sheet;

use leptos::prelude::*;
use spades_house::title;
use spades_rules::Side;
use spades_ui::{Dialog, Glyph, Icon, Notices, RulesInWords, settings, side_name};

use crate::{awake::stay_awake, desk::Desk};

/// The dialog that is open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Panel {
    Menu,
    Pads,
    Rules,
    Finish,
    Hand(usize),
}

/// What every part of the page needs.
#[derive(Clone, Copy)]
struct Page {
    desk: Desk,
    panel: RwSignal<Option<Panel>>,
}

impl Page {
    fn close(self) -> Callback<()> {
        Callback::new(move |()| self.panel.set(None))
    }

    fn side_name(self, side: Side) -> String {
        side_name(&self.desk.rules.get(), &self.desk.names.read(), side)
    }
}

fn reword(text: &str) -> String {
    settings().reword(text)
}

/// A button with an icon and words.
fn button(class: &'static str, glyph: Glyph, label: &str, act: impl Fn() + 'static) -> AnyView {
    fn draw(class: &'static str, glyph: Glyph, label: String, act: Box<dyn Fn()>) -> AnyView {
        let shown = if class.contains("icon-only") { String::new() } else { label.clone() };
        view! {
            <button type="button" class=class aria-label=label on:click=move |_| act()>
                <Icon glyph />
                {shown}
            </button>
        }
        .into_any()
    }
    draw(class, glyph, label.to_owned(), Box::new(act))
}

pub fn app() -> impl IntoView {
    let desk = Desk::new();
    let page = Page { desk, panel: RwSignal::new(None) };
    let seated = Memo::new(move |_| desk.pad.read().seated);
    stay_awake(Memo::new(move |_| seated.get() && desk.reckoning.read().game.outcome().is_none()));
    Effect::new(move || {
        desk.replaced.track();
        page.panel.set(None);
    });
    let screen = move || {
        desk.replaced.track();
        let screen = if seated.get() { scoring } else { setup::setup };
        untrack(|| screen(page))
    };
    let dialog = move || page.panel.get().map(|panel| untrack(|| dialog(page, panel)));
    let show = move |panel| move || page.panel.set(Some(panel));
    view! {
        <div class="pad">
            <header class="pad-bar">
                <a class="btn icon-only quiet" href="./" aria-label="Play Spades">
                    <Icon glyph=Glyph::Left />
                </a>
                <h1>"Score pad"</h1>
                <button
                    type="button"
                    class="btn quiet pad-rules"
                    aria-label=move || format!("Rules: {}", title(&desk.rules.get()))
                    on:click=move |_| show(Panel::Rules)()
                >
                    <span>{move || title(&desk.rules.get())}</span>
                </button>
                {button("btn icon-only quiet", Glyph::Menu, "Menu", show(Panel::Menu))}
            </header>
            {screen}
        </div>
        {dialog}
        <Notices />
    }
}

fn scoring(page: Page) -> AnyView {
    view! {
        <main class="pad-scoring">
            {board::board(page)}
            {sheet::history(page)}
            {dock::dock(page)}
        </main>
    }
    .into_any()
}

fn dialog(page: Page, panel: Panel) -> AnyView {
    match panel {
        Panel::Menu => menu::menu(page),
        Panel::Pads => pads::pads(page),
        Panel::Finish => menu::finish(page),
        Panel::Hand(index) => correction::correction(page, index),
        Panel::Rules => {
            let rules = page.desk.rules.get();
            view! { <Dialog title=title(&rules) on_close=page.close()><RulesInWords rules /></Dialog> }
                .into_any()
        }
    }
}

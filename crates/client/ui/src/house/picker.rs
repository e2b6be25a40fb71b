//! The form that chooses a match's rules.

use leptos::prelude::*;
use spades_house::{Control, Group, House, Rule, family, signal_names, summary, without_signals};
use spades_rules::Rules;
use spades_storage::keys::HOUSES;

use super::field::{Field, Form, field, rules_are_settled};
use super::presets::{house_card, presets, saved_houses};
use super::{RulesInWords, saved};
use crate::{controls::button, files::copy_text, icon::Glyph, icon::Icon};
use crate::{notice::notify, page::absolute, words::reword};

const LENGTH: Field = Field {
    rule: Rule::TARGET,
    label: "Play to",
    control: Control::Pick(&[(200, "200"), (300, "300"), (500, "500")]),
};

/// Presets, saved houses and every option. `rules` is always a playable game.
#[component]
pub fn HousePicker(
    rules: RwSignal<Rules>,
    /// A house from a link, shown first.
    #[prop(default = None)]
    offered: Option<House>,
    /// Leaves the signals out, unless the rules come with one, which must be possible to turn off.
    #[prop(optional)]
    for_scoring: bool,
    /// Refuses another number of players or sides.
    #[prop(optional)]
    fixed_seats: bool,
) -> impl IntoView {
    let form = Form::new(rules, fixed_seats);
    let houses = RwSignal::new(saved::houses());
    let name = RwSignal::new(offered.as_ref().map_or("", House::name).to_owned());
    let offer = offered.map(|house| {
        view! {
            <p class="eyebrow">"From the link you opened"</p>
            <div class="house-saved">{house_card(form, name, &house)}</div>
        }
    });
    let changes = move || match family(&rules.get()) {
        Some(_) => "Deck, bidding, Nil, bags and more.".to_owned(),
        None => reword(&summary(&without_signals(&rules.get()))),
    };
    let options = move || Group::ALL.map(|each| group(form, each)).collect_view().into_any();
    let words = move || (move || view! { <RulesInWords rules=rules.get() /> }).into_any();
    view! {
        <div class="house">
            {offer}
            {saved_houses(form, name, houses)}
            {presets(form)}
            <div class="house-quick">{field(form, Rule::PLAYERS.into())} {field(form, LENGTH)}</div>
            {fold("All options", Signal::derive(changes), Box::new(options))}
            {signals(form, for_scoring)}
            {fold("Read these rules", Signal::default(), Box::new(words))}
            {fold("Save or share", Signal::default(), Box::new(move || keep(rules, name, houses)))}
        </div>
    }
    .into_any()
}

/// A heading that opens on a tap. What it holds is built only while it is open.
fn fold(
    title: &'static str,
    line: Signal<String>,
    body: Box<dyn Fn() -> AnyView + Send>,
) -> AnyView {
    let open = RwSignal::new(false);
    view! {
        <div class="house-fold">
            <button
                type="button"
                aria-expanded=move || open.get().to_string()
                // Closing would hide a refused number.
                on:click=move |_| if !open.get() || rules_are_settled() { open.set(!open.get()) }
            >
                <span class="caption">{title} " " <small>{line}</small></span>
            </button>
            {move || open.get().then(|| untrack(&body))}
        </div>
    }
    .into_any()
}

fn group(form: Form, group: Group) -> AnyView {
    // The number of players and the signals have places of their own.
    let members = move || {
        Rule::ALL.iter().filter(move |&r| r.group == group && r != Rule::PLAYERS && !r.is_signal())
    };
    let changed = move || {
        let (rules, standard) = (form.rules.get(), Rules::default());
        match members()
            .filter(|rule| form.applies(rule) && rule.value(&rules) != rule.value(&standard))
            .count()
        {
            0 => String::new(),
            count => format!("{count} changed"),
        }
    };
    let fields = move || members().map(|rule| field(form, rule.into())).collect_view().into_any();
    let fold = fold(group.title(), Signal::derive(changed), Box::new(fields));
    view! { <div hidden=move || !members().any(|rule| form.applies(rule))>{fold}</div> }.into_any()
}

/// A signal that cannot apply is hidden, and keeps its setting for rules under which it can.
fn signals(form: Form, for_scoring: bool) -> AnyView {
    let names = move || signal_names(&form.rules.get());
    // Once shown it stays, so that it does not vanish as the last signal is turned off.
    let wanted = Memo::new(move |was| !for_scoring || was == Some(&true) || names().is_some());
    let hidden = move || !wanted.get() || !Rule::SIGNALS.iter().any(|signal| form.applies(signal));
    let line =
        move || names().map_or("Off. Ways to tell partner what you hold.".into(), |on| on + ".");
    let body = move || {
        view! {
            {Rule::SIGNALS.iter().map(|signal| field(form, signal.into())).collect_view()}
            <p class="house-why">
                "Signals hold for every pair, and everyone is told. Hard and Expert bots give and read them."
            </p>
        }
        .into_any()
    };
    view! { <div hidden=hidden>{fold("Signals", Signal::derive(line), Box::new(body))}</div> }
        .into_any()
}

fn keep(rules: RwSignal<Rules>, name: RwSignal<String>, houses: RwSignal<Vec<House>>) -> AnyView {
    let house = move || House::new(&name.get(), rules.get());
    let taken = move || houses.read().iter().any(|each| each.name() == house().name());
    let save = move |_| {
        if !rules_are_settled() {
            return;
        } else if house().name().is_empty() {
            return notify("Give these rules a name first.");
        }
        HOUSES.update(|stored| stored.put(&house()));
        houses.set(saved::houses());
        notify(format!("Saved as “{}”.", house().name()));
    };
    view! {
        <label class="field">
            <span class="caption">"Name for these rules"</span>
            <input
                class="input"
                placeholder="Nana’s table"
                maxlength=House::MAX_NAME.to_string()
                prop:value=move || name.get()
                on:input=move |event| name.set(event_target_value(&event))
            />
        </label>
        <div class="actions">
            <button type="button" class="btn" on:click=save>
                <Icon glyph=Glyph::Check />
                {move || if taken() { "Replace" } else { "Save" }}
            </button>
            {button("btn", Glyph::Link, "Copy link", move || copy_text(absolute(&format!("./#{}", house().to_link()))))}
        </div>
    }
    .into_any()
}

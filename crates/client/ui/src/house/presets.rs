//! The cards at the top of the picker: a link's house, the saved houses and the presets.

use leptos::prelude::*;
use spades_house::{FEATURED, House, family, preset_line, preset_name, summary};
use spades_rules::Preset;
use spades_storage::keys::HOUSES;

use super::field::Form;
use super::saved;
use crate::{controls::button, dialog::Confirm, icon::Glyph, words::reword};

fn card(name: &str, line: &str, chosen: Signal<bool>, choose: Callback<()>) -> AnyView {
    view! {
        <button
            type="button"
            class="house-card"
            aria-pressed=move || chosen.get().to_string()
            on:click=move |_| choose.run(())
        >
            <b>{name.to_owned()}</b>
            " "
            <small>{reword(line)}</small>
        </button>
    }
    .into_any()
}

pub(super) fn presets(form: Form) -> AnyView {
    let chosen = Memo::new(move |_| family(&form.rules.get()));
    let more = RwSignal::new(false);
    let preset = move |preset: Preset| {
        // Short is Standard to 200, so it is both.
        let is_short = move || preset == Preset::Standard && chosen.get() == Some(Preset::Short);
        let picked = Signal::derive(move || chosen.get() == Some(preset) || is_short());
        let choose = Callback::new(move |()| form.choose_preset(preset));
        card(preset_name(preset), preset_line(preset), picked, choose)
    };
    let others = || Preset::ALL.iter().copied().filter(|preset| !FEATURED.contains(preset));
    let hidden_choice = move || {
        chosen
            .get()
            .filter(|each| !more.get() && !FEATURED.contains(each) && *each != Preset::Short)
    };
    let line = move || match hidden_choice() {
        Some(preset) => format!("{}: {}", preset_name(preset), preset_line(preset)),
        None => "Solo, Tournament, Mirror, Whiz and others.".into(),
    };
    view! {
        <div class="house-cards" role="group" aria-label="Presets">
            {FEATURED.map(preset).collect_view()}
            <button
                type="button"
                class="house-card more"
                class:chosen=move || hidden_choice().is_some()
                aria-expanded=move || more.get().to_string()
                on:click=move |_| more.set(!more.get())
            >
                <b>"More"</b>
                " "
                <small>{line}</small>
            </button>
            {move || more.get().then(|| others().map(preset).collect_view())}
        </div>
    }
    .into_any()
}

/// Choosing a house also puts its name in `name`, so that saving again updates it.
pub(super) fn house_card(form: Form, name: RwSignal<String>, house: &House) -> AnyView {
    let (rules, own_name) = (house.rules(), house.name().to_owned());
    let choose = Callback::new(move |()| {
        form.choose_house(rules);
        name.set(own_name.clone());
    });
    let shown = if house.name().is_empty() { "Shared rules" } else { house.name() };
    card(shown, &summary(&rules), Signal::derive(move || form.rules.get() == rules), choose)
}

pub(super) fn saved_houses(
    form: Form,
    name: RwSignal<String>,
    houses: RwSignal<Vec<House>>,
) -> AnyView {
    let to_delete = RwSignal::new(String::new());
    let row = move |house: &House| {
        let own_name = house.name().to_owned();
        view! {
            <div class="house-saved">
                {house_card(form, name, house)}
                {button("btn icon-only quiet", Glyph::Trash, &format!("Delete {own_name}"), move || to_delete.set(own_name.clone()))}
            </div>
        }
    };
    let delete = move |()| {
        HOUSES.update(|stored| stored.remove(&to_delete.get()));
        houses.set(saved::houses());
    };
    let confirm = move || {
        let name = Some(to_delete.get()).filter(|name| !name.is_empty())?;
        Some(view! {
            <Confirm
                title="Delete these rules?"
                action="Delete"
                on_confirm=delete
                on_close=move |()| to_delete.set(String::new())
            >
                {format!("“{name}” will leave your list. Matches and links that use it are not affected.")}
            </Confirm>
        })
    };
    view! { {move || houses.read().iter().map(row).collect_view()} {confirm} }.into_any()
}

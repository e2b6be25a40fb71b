//! A hand's adjustments: reneges, and any other ruling with a label and some points.

use leptos::prelude::*;
use spades_house::whole_number;
use spades_rules::{Adjustment, Side};
use spades_ui::{Glyph, button, notify, reword, signed};

use super::editor::Editor;
use crate::pad::model::Form;

const POINTS_STEP: i32 = 10;

pub(super) fn adjustments(editor: Editor) -> AnyView {
    let scorer = editor.scorer;
    let count = Memo::new(move |_| editor.form.read().adjustments.len());
    let rows = move || (0..count.get()).map(|index| untrack(|| row(editor, index))).collect_view();
    let renege = move |side| {
        let name = scorer.side_name(side);
        view! {
            <button
                type="button"
                class="btn"
                aria-label=format!("Renege by {name}")
                aria-disabled=move || editor.form.read().has_reneged(side).to_string()
                on:click=move |_| editor.edit(|form| form.add_renege(side))
            >
                {name.clone()}
            </button>
        }
    };
    let add = move || editor.edit(|form| form.add_adjustment(Adjustment::default()));
    view! {
        <div class="pad-adjustments">
            {rows}
            <div hidden={move || count.get() >= Form::MOST_ADJUSTMENTS}>
                <p class="caption">
                    "Who reneged?"
                    <small>{reword("Three of that side’s tricks don’t count.")}</small>
                </p>
                <div class="actions">{scorer.rules.get().sides().map(renege).collect_view()}</div>
                {button("btn pad-add", Glyph::Plus, "Add or take away points", add)}
            </div>
        </div>
    }
    .into_any()
}

fn row(editor: Editor, index: usize) -> AnyView {
    let scorer = editor.scorer;
    let current = move || editor.form.read().adjustments.get(index).cloned().unwrap_or_default();
    let edit = move |change: &dyn Fn(&mut Adjustment)| {
        editor.edit(|form| _ = form.adjustments.get_mut(index).map(change));
    };
    let nudge = move |by: i32| {
        let most = Form::MOST_ADJUSTED;
        move || edit(&|each| each.points = (each.points + by).clamp(-most, most))
    };
    let option = move |side: Side| {
        view! {
            <option value=side.index().to_string() prop:selected=move || current().side == side>
                {scorer.side_name(side)}
            </option>
        }
    };
    let choose_side = move |event| {
        if let Ok(side) = event_target_value(&event).parse() {
            edit(&|each| each.side = Side::new(side));
        }
    };
    let type_points = move |input: web_sys::HtmlInputElement| {
        let typed = whole_number(&input.value());
        match typed.filter(|points| points.unsigned_abs() <= Form::MOST_ADJUSTED.unsigned_abs()) {
            Some(points) => edit(&|each| each.points = points),
            None => notify(format!(
                "Points must be a whole number, up to {} either way.",
                Form::MOST_ADJUSTED
            )),
        }
        input.set_value(&signed(current().points));
    };
    let docked = move || match current().tricks {
        0 => String::new(),
        tricks => reword(&format!("{tricks} tricks not counted")),
    };
    let remove = move || editor.edit(|form| _ = form.adjustments.remove(index));
    view! {
        <div class="pad-adjustment" role="group" aria-label=format!("Adjustment {}", index + 1)>
            <input
                class="input"
                aria-label="Reason"
                placeholder="Reason"
                maxlength="60"
                prop:value=move || current().label
                on:input=move |event| edit(&|each| each.label = event_target_value(&event))
            />
            {button("btn icon-only quiet", Glyph::Trash, "Remove adjustment", remove)}
            <select class="input" aria-label="Side" on:change=choose_side>
                {scorer.rules.get().sides().map(option).collect_view()}
            </select>
            <small hidden=move || current().tricks == 0>{docked}</small>
            <div class="stepper" data-repeats hidden={move || current().tricks > 0 && current().points == 0}>
                {button("btn icon-only", Glyph::Minus, "Less: points", nudge(-POINTS_STEP))}
                <input
                    class="input"
                    aria-label="Points"
                    prop:value=move || signed(current().points)
                    on:focus:target=|event| event.target().select()
                    on:change:target=move |event| type_points(event.target())
                />
                {button("btn icon-only", Glyph::Plus, "More: points", nudge(POINTS_STEP))}
            </div>
        </div>
    }
    .into_any()
}

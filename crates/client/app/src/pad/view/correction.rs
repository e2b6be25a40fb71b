//! Correcting an earlier hand. Each tap is stored and rescored at once.

use leptos::prelude::*;
use spades_ui::{Choice, Confirm, Dialog, Glyph, ScoreLines, button, reword, says_books};

use super::adjustments::adjustments;
use super::editor::{Editor, dealer};
use super::split::nil_question;
use super::steppers::steppers;
use crate::pad::model::{Flag, Form, Step};
use crate::pad::scorer::Scorer;
use crate::router;

pub(super) fn correction(scorer: Scorer, index: usize) -> AnyView {
    let row = move || scorer.reckoning.read().rows.get(index).cloned();
    let (Some(opened), Some(original)) = (row(), scorer.pad.read().hands().get(index).cloned())
    else {
        return ().into_any();
    };
    let setting = opened.setting;
    let Some(mut first) = scorer.pad.read().form_of(index, &setting) else { return ().into_any() };
    first.show(Step::Tricks);
    let form = RwSignal::new(first.clone());
    let opened = original.clone();
    let save = Callback::new(move |next: Form| {
        let hand = next.corrected(&setting, &opened);
        form.set(next.clone());
        if scorer.pad.read_untracked().hands().get(index) != Some(&hand) {
            scorer.change(|pad| pad.correct(index, hand, &next));
        }
    });
    let editor = Editor { scorer, setting: Signal::stored(setting), form: form.into(), save };
    let unchanged = original.clone();
    let changed = Memo::new(move |_| scorer.pad.read().hands().get(index) != Some(&unchanged));
    let revert = Callback::new(move |()| {
        form.set(first.clone());
        scorer.change(|pad| pad.correct(index, original.clone(), &first));
    });
    let accept = move || {
        let form = form.get_untracked();
        scorer.change(|pad| pad.correct(index, form.write(&setting, Step::Tricks), &form));
    };

    let score = move || match row()?.score {
        Ok(hand) => Some(
            view! { <ScoreLines rules=setting.rules hand names=scorer.names.get() /> }.into_any(),
        ),
        Err(_) if let Some(seat) = form.read().uncounted_nil(&setting.rules) => {
            Some(nil_question(editor, seat))
        }
        Err(flag) => {
            let text = format!("Not scored. {}.", flag.words(&scorer.names.read(), &reword));
            // The steppers may show a sound hand where the pad has bids too many or too few.
            let sound = setting.check(&form.read().write(&setting, Step::Tricks)).is_ok();
            let differs = scorer.pad.read().hands().get(index)
                != Some(&form.read().write(&setting, Step::Tricks));
            let fix = (sound && differs && flag != Flag::AwaitsFirstHand)
                .then(|| button("btn", Glyph::Check, "Use as shown", accept));
            Some(view! { <div class="pad-flag"><span>{text}</span> {fix}</div> }.into_any())
        }
    };
    let removing = RwSignal::new(false);
    let remove = move |()| {
        scorer.change(|pad| pad.remove(index));
        router::close();
    };
    let confirm = move || {
        view! {
            <Confirm
                title=format!("Remove hand {}?", setting.number())
                action="Remove"
                on_confirm=remove
                on_close=move |()| _ = removing.try_set(false)
            >
                "The hands after it will be scored again."
            </Confirm>
        }
    };
    let tricks = if says_books() { "Books" } else { "Tricks" };
    view! {
        <Dialog title=format!("Hand {}", setting.number()) on_close=router::close>
            <div class="pad-correction">
                <div class="pad-head">
                    <div hidden=setting.bids_itself()>
                        <Choice
                            label="Correct"
                            options=vec![(Step::Bids, "Bids"), (Step::Tricks, tricks)]
                            value=move || editor.step()
                            on_change=move |step| editor.edit(|form| form.show(step))
                        />
                    </div>
                    {dealer(editor, "Dealer", "Dealer: ")}
                </div>
                {steppers(editor)}
                <div class="pad-score">{score}</div>
                <h3 class="eyebrow">"Adjustments"</h3>
                {adjustments(editor)}
            </div>
            <footer class="actions">
                {button("btn icon-only danger", Glyph::Trash, "Remove hand", move || removing.set(true))}
                {move || changed.get().then(|| button("btn", Glyph::Undo, "Undo", move || revert.run(())))}
                {button("btn primary", Glyph::Check, "Done", router::close)}
            </footer>
        </Dialog>
        {move || removing.get().then(confirm)}
    }
    .into_any()
}

//! Becoming known to the server: by a new name, or as a player from before.

use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local};
use spades_room::account::Ask;
use spades_ui::{find, settings};

use super::{change, credentials, me};

/// One line to type, which the server may refuse.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    id: &'static str,
    pub(crate) typed: RwSignal<String>,
    problem: RwSignal<Option<String>>,
    is_busy: StoredValue<bool>,
}

impl Form {
    pub(crate) fn new(id: &'static str, typed: String) -> Form {
        let (problem, is_busy) = Default::default();
        Form { id, typed: RwSignal::new(typed), problem, is_busy }
    }

    pub(crate) fn field(self, label: &'static str, autocomplete: &'static str) -> AnyView {
        view! {
            <label class="field typed">
                <span class="caption">{label}</span>
                <input
                    id=self.id
                    class="input"
                    autocomplete=autocomplete
                    spellcheck="false"
                    enterkeyhint="go"
                    aria-describedby=format!("{}-problem", self.id)
                    aria-invalid=move || self.problem.read().is_some().to_string()
                    prop:value=self.typed.get_untracked()
                    on:input=move |event| self.typed.set(event_target_value(&event))
                />
            </label>
            <p class="bad problem" id=format!("{}-problem", self.id) role="alert">{self.problem}</p>
        }
        .into_any()
    }

    /// Goes on once the server knows this browser, under the name typed if it is new.
    pub(crate) fn sign_up(self, go_on: impl FnOnce() + 'static) {
        if untrack(me).is_some() {
            return go_on();
        }
        let (name, portrait) = untrack(|| (self.typed.get(), settings().portrait));
        self.send(Ask::SignUp { name, portrait }, Box::new(go_on));
    }

    pub(crate) fn refuse(self, why: impl ToString) {
        self.problem.set(Some(why.to_string()));
        _ = find(&format!("#{}", self.id)).map(|field| field.focus());
    }

    /// A second tap, before the answer, does nothing.
    pub(crate) fn send(self, asked: Ask, then: Box<dyn FnOnce()>) {
        if std::mem::replace(&mut *self.is_busy.write_value(), true) {
            return;
        }
        spawn_local(async move {
            let result = change(&asked).await;
            if self.is_busy.try_set_value(false).is_some() {
                return;
            }
            self.problem.set(None);
            result.map_or_else(|why| self.refuse(why), |()| then());
        });
    }
}

/// The name and the portrait of someone new.
#[derive(Clone, Copy)]
pub(crate) struct Naming(Form);

impl Naming {
    pub(crate) fn new() -> Naming {
        Naming(Form::new("name", credentials::load().name.map(String::from).unwrap_or_default()))
    }

    /// For someone whom the server knows, `known` is drawn in their place.
    pub(crate) fn fields(self, known: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
        let is_known = Memo::new(|_| me().is_some());
        let new = move || (self.0.field("Your name", "nickname"), crate::settings::portraits());
        (move || if is_known.get() { known() } else { new().into_any() }).into_any()
    }

    /// Goes on once the server knows this browser.
    pub(crate) fn then(self, go_on: impl FnOnce() + 'static) {
        self.0.sign_up(go_on);
    }
}

/// A form for a code or a recovery phrase, with `code` typed in.
pub(crate) fn sign_in(code: String, then: Callback<()>) -> AnyView {
    let form = Form::new("proof", code);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        form.send(Ask::SignIn(form.typed.get()), Box::new(move || _ = then.try_run(())));
    };
    let note = match untrack(me) {
        None => "For a code, open your profile on your other device.".into(),
        Some(me) => format!(
            "This browser will stop being {}, who can come back only by another device or a recovery phrase.",
            me.name.as_str()
        ),
    };
    view! {
        <form class="stack" on:submit=submit>
            {form.field("Code or recovery phrase", "off")}
            <p class="muted fine">{note}</p>
            <button class="btn">"Sign in"</button>
        </form>
    }
    .into_any()
}

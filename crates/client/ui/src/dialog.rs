//! Modal dialogs. One is open for as long as it is mounted.

use leptos::{html, prelude::*};

use crate::{controls::button, icon::Glyph, notice::Notices, page::find};

/// A titled dialog: a sheet on a phone, a box on a desktop. Its last child may be a
/// `<footer class="actions">`, which stays in view while the rest scrolls.
#[component]
pub fn Dialog(
    #[prop(into)] title: String,
    /// Run on Escape, the close button or a tap outside. It should unmount the dialog.
    #[prop(into)]
    on_close: Callback<()>,
    /// Extra classes; `wide` gives a broader box.
    #[prop(optional)]
    class: &'static str,
    children: Children,
) -> impl IntoView {
    let node = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        if let Some(dialog) = node.get() {
            _ = dialog.show_modal();
        }
    });
    // A browser gives the focus back when a dialog closes, but not when it is removed.
    let opener = StoredValue::new_local(find(":focus"));
    on_cleanup(move || {
        if let Some(opener) = opener.try_get_value().flatten() {
            queue_microtask(move || _ = opener.focus());
        }
    });
    // A drag that starts inside and ends outside is also a click on the backdrop.
    let pressed_outside = StoredValue::new(false);
    let outside = |event: &web_sys::Event| event.target() == event.current_target();
    view! {
        <dialog
            node_ref=node
            class=format!("dialog {class}")
            aria-label=title.clone()
            on:close=move |_| _ = on_close.try_run(())
            on:pointerdown=move |event| pressed_outside.set_value(outside(&event))
            on:click=move |event| {
                if pressed_outside.try_get_value() == Some(true) && outside(&event) {
                    on_close.run(());
                }
            }
        >
            <header>
                <h2>{title.clone()}</h2>
                {button("btn icon-only quiet", Glyph::Close, "Close", move || on_close.run(()))}
            </header>
            <div class="dialog-body" tabindex="0">{children()}</div>
            <Notices />
        </dialog>
    }
    .into_any()
}

/// Asks before something that cannot be undone. Its children say what will happen.
#[component]
pub fn Confirm(
    #[prop(into)] title: String,
    /// The words on the button that goes ahead.
    #[prop(default = "Confirm")]
    action: &'static str,
    /// Words that make going back the main button, where it is the likely wish.
    #[prop(optional)]
    rather: Option<&'static str>,
    #[prop(into)] on_confirm: Callback<()>,
    /// Run after either answer.
    #[prop(into)]
    on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let confirm = move |_| {
        on_confirm.run(());
        on_close.try_run(());
    };
    view! {
        <Dialog title on_close>
            <div class="question">{children()}</div>
            <footer class="actions">
                <button class="btn" class:primary=rather.is_some() on:click=move |_| on_close.run(())>
                    {rather.unwrap_or("Cancel")}
                </button>
                <button class="btn" class:primary=rather.is_none() on:click=confirm>{action}</button>
            </footer>
        </Dialog>
    }
}

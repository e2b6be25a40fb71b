//! A match's commitment and key, and what they prove.

use leptos::prelude::*;

#[component]
pub fn Proof(
    commitment: String,
    /// `None` while the match lasts.
    key: Option<String>,
    /// What the players mixed into the key.
    nonces: Vec<String>,
    /// A friends' table goes on when one player leaves, so leaving reveals nothing.
    #[prop(optional)]
    shared: bool,
) -> impl IntoView {
    let key = match key {
        Some(key) => view! { <code>{key}</code> }.into_any(),
        None if shared => "Shown when the match ends.".into_any(),
        None => "Shown when the match ends, or in your history if you give it up after a hand."
            .into_any(),
    };
    view! {
        <p>
            "Every deal of a match comes from one secret key. Its fingerprint, the commitment, is shown from before the first card, and no other key would give the same one."
        </p>
        <p>
            "This proves that the deals were fixed before play, and cannot react to the score. It does not make them even: anyone can have a run of bad cards. The bots are never given the key."
        </p>
        <dl class="proof">
            <dt class="eyebrow">"Commitment (SHA-256)"</dt>
            <dd><code>{commitment}</code></dd>
            <dt class="eyebrow">"Key"</dt>
            <dd>{key}</dd>
            <dt class="eyebrow" hidden=nonces.is_empty()>"Added by the players"</dt>
            <dd hidden=nonces.is_empty()><code>{nonces.join(" ")}</code></dd>
        </dl>
    }
    .into_any()
}

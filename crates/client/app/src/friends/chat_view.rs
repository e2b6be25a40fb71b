//! The Chat button, and the dialog that it opens.

use leptos::{ev::SubmitEvent, html, prelude::*};
use spades_room::{ChatLine, Objection, Request};
use spades_ui::{Glyph, Icon, Switch, lasting};

use super::session::Session;
use crate::{route::Panel, router};

/// Opens the chat, and counts what has been said since it was last open.
pub(super) fn button(session: Session, class: &'static str) -> AnyView {
    let unread = move || lasting(&session.chat.unread).get();
    view! {
        <button class=format!("{class} chat-button") aria-label="Chat" on:click=|_| router::open(Panel::Chat)>
            <Icon glyph=Glyph::Speech />
            {(!class.contains("icon-only")).then_some("Chat")}
            <i hidden=move || unread() == 0>{unread}</i>
        </button>
    }
    .into_any()
}

pub(super) fn dialog(session: Session) -> AnyView {
    let chat = session.chat;
    chat.unread.set(0);
    let log = NodeRef::<html::Ol>::new();
    let heard = Memo::new(move |_| {
        let me = session.seen(|lobby| Some(lobby.you));
        Vec::from_iter(
            chat.lines
                .get()
                .into_iter()
                .filter(|line| Some(line.member) == me || !chat.is_muted(line.member)),
        )
    });
    Effect::new(move || {
        _ = heard.read();
        // Once the dialog is open and the line is drawn.
        request_animation_frame(move || {
            _ = log.try_get_untracked().flatten().map(|log| log.set_scroll_top(log.scroll_height()))
        });
    });
    let line = |line: ChatLine| view! { <li><b>{line.name.as_str().to_owned()}</b>" "<bdi>{line.text}</bdi></li> };
    let phrases_only = move || session.seen(|lobby| lobby.phrases_only);
    let barred = Memo::new(move |_| {
        let in_hand = session.seen(|lobby| lobby.started)
            && session.play.is_set()
            && session.play.scene().view.turn.is_some();
        match session.my_seat() {
            None if in_hand => Some(Objection::Watching),
            _ if phrases_only() => Some(Objection::Strangers),
            Some(_) if in_hand && session.seen(|lobby| lobby.quiet_hands) => {
                Some(Objection::QuietHand)
            }
            _ => None,
        }
    });
    let too_long =
        move || ChatLine::tidy(&chat.draft.read()).err().filter(|why| *why != Objection::EmptyChat);
    let send = move |event: SubmitEvent| {
        event.prevent_default();
        if let (Ok(text), None) = (ChatLine::tidy(&chat.draft.get()), barred.get()) {
            session.ask(Request::Chat(text));
        }
    };
    let one_tap = move |(text, name): (&'static str, &'static str)| {
        let say = move |_| {
            session.ask(Request::Chat(text.into()));
            router::close();
        };
        view! { <button class="btn" aria-label=name on:click=say>{text}</button> }
    };
    view! {
        <div class="chat-log" role="log" aria-label="Messages">
            <ol node_ref=log tabindex="0" hidden=move || heard.read().is_empty()>
                <For each=move || heard.get() key=|line| (line.at, line.member) children=line />
            </ol>
        </div>
        <form class="chat-form" hidden=phrases_only on:submit=send>
            <input
                class="input"
                aria-label="Message"
                aria-describedby="chat-problem"
                placeholder=format!("Up to {} characters", ChatLine::MAX_CHARS)
                autocomplete="off"
                enterkeyhint="send"
                prop:value=move || chat.draft.get()
                on:input=move |event| chat.draft.set(event_target_value(&event))
            />
            <button class="btn primary" aria-disabled=move || (barred.read().is_some() || too_long().is_some()).to_string()>"Send"</button>
        </form>
        <p class="muted" id="chat-problem" role="status">{move || barred.get().or_else(too_long).map(|why| why.to_string())}</p>
        <div hidden=move || barred.get() == Some(Objection::Watching)>
            <div class="reactions">{ChatLine::REACTIONS.map(one_tap)}</div>
            <div class="sayings">{ChatLine::phrases().map(|text| one_tap((text, text))).collect_view()}</div>
        </div>
        <Switch
            label="Mute everyone"
            help="To mute one person, open People."
            value=Signal::derive(move || chat.mutes_all())
            on_change=move |all| chat.mute_all(all)
        />
    }
    .into_any()
}

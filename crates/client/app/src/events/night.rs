//! An event as its screens hold it.

use leptos::prelude::*;
use spades_events::Change;
use spades_events::ask::{Act, Ask, Done, Subject};
use spades_events::page::{EventPage, Viewer};
use spades_room::Token;

use super::parts::{action, dialog, line};
use super::roster::Roster;
use super::sender::Sender;
use crate::feed::PROMPT;
use crate::round::EventFeed;
use crate::{route::Panel, router};

#[derive(Clone, Copy)]
pub(super) struct Night {
    pub(super) link: Token,
    pub(super) feed: EventFeed,
    pub(super) sender: Sender,
    pub(super) roster: Roster,
    /// The change that waits for the organiser's word, with what it will do.
    previewed: RwSignal<Option<(Change, Vec<String>)>>,
}

impl Night {
    pub(super) fn start(link: Token) -> Night {
        let subject = Subject::Event(link);
        let feed = EventFeed::start(subject, PROMPT);
        let roster = Roster::new(subject, feed, |page| (page.people.clone(), page.claims.clone()));
        Night { link, feed, sender: roster.sender, roster, previewed: RwSignal::default() }
    }

    /// Redrawn in place as the event changes, so it must hold no field that is typed in.
    pub(super) fn live(self, draw: fn(Night, &EventPage, Viewer) -> AnyView) -> AnyView {
        (move || self.feed.page.get().map(|page| draw(self, &page, self.feed.viewer.get())))
            .into_any()
    }

    pub(super) fn act(self, act: Act) {
        self.sender.send(Ask::Event(self.link, act), drop);
    }

    /// The server says whether it needs a look first.
    pub(super) fn change(self, change: Change) {
        self.send_change(change, None);
    }

    fn send_change(self, change: Change, agreed: Option<Vec<String>>) {
        let is_again = agreed.is_some();
        self.sender.send(Ask::Event(self.link, Act::Change(change.clone(), agreed)), move |done| {
            let Done::Preview(effects) = done else { return router::close() };
            self.previewed.set(Some((change, effects)));
            if is_again {
                self.sender.refuse("Something has changed meanwhile. Look again.");
            } else {
                router::open(Panel::Confirm);
            }
        });
    }

    /// A button for a change.
    pub(super) fn offer(
        self,
        class: &'static str,
        words: impl Into<String>,
        change: Change,
    ) -> AnyView {
        action(class, words, move || self.change(change.clone()))
    }

    pub(super) fn preview(self) -> Option<AnyView> {
        let (title, go) = match self.previewed.get_untracked()?.0 {
            Change::StartRound(_) => ("Start the event?", "Start"),
            Change::Finish => ("Finish the event here?", "Finish"),
            Change::Clock(_) => ("Call time?", "Call time"),
            Change::Undo(_) => ("Undo this?", "Undo"),
            _ => ("Make this change?", "Make the change"),
        };
        let effects = move || {
            let effects = self.previewed.get().into_iter().flat_map(|it| it.1);
            effects.map(|effect| view! { <li>{effect}</li> }).collect_view()
        };
        let agree = move || {
            self.previewed
                .get()
                .into_iter()
                .for_each(|(change, effects)| self.send_change(change, Some(effects)))
        };
        let body = view! {
            {line("muted", "This is what will happen:")}
            <ul class="effects">{effects}</ul>
            <footer class="actions">{action("btn", "Cancel", router::close)}{action("btn primary", go, agree)}</footer>
        };
        Some(dialog(title, body.into_any()))
    }
}

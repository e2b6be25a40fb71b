//! A club's people, as both its own page and its events' show them.

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use spades_events::ask::{Ask, Subject};
use spades_events::page::{Claim, Member, Viewer};
use spades_events::{ClubChange, PersonId};
use spades_room::Name;

use super::parts::{action, actions, fold, form, line, submit, text_field};
use super::sender::Sender;
use crate::account::Form;
use crate::feed::Feed;
use crate::panels::{about, list};
use crate::router;

#[derive(Clone, Copy)]
pub(super) struct Roster {
    pub(super) subject: Subject,
    pub(super) sender: Sender,
    viewer: RwSignal<Viewer>,
    people: Memo<(Vec<Member>, Vec<Claim>)>,
}

impl Roster {
    /// `people` reads them from the feed's page.
    pub(super) fn new<P: DeserializeOwned + Send + Sync>(
        subject: Subject,
        feed: Feed<P>,
        people: fn(&P) -> (Vec<Member>, Vec<Claim>),
    ) -> Roster {
        let (sender, people) =
            (Sender::new(Some(feed.refresh)), Memo::new(move |_| feed.seen(people)));
        Roster { subject, sender, viewer: feed.viewer, people }
    }

    pub(super) fn change(self, change: ClubChange) {
        self.sender.send(Ask::Club(self.subject, change), drop);
    }

    /// From a dialog.
    pub(super) fn change_and_close(self, change: ClubChange) {
        self.sender.send(Ask::Club(self.subject, change), |_| router::close());
    }

    pub(super) fn member(self, id: PersonId) -> Option<Member> {
        self.people.read().0.get(id.0 as usize).cloned()
    }

    /// By name.
    pub(super) fn members(self) -> Vec<Member> {
        let mut members =
            Vec::from_iter(self.people.read().0.iter().filter(|member| !member.former).cloned());
        members.sort_by_cached_key(|member| member.name.as_str().to_lowercase());
        members
    }

    /// For someone whom the list has, and this browser is not known as.
    pub(super) fn picker(self, pick: Callback<(PersonId, Name)>) -> AnyView {
        let names = move || {
            let choose = |Member { id, name, .. }| {
                action("btn", name.as_str().to_owned(), move || {
                    let name = name.clone();
                    // The server needs a player to tie the name to.
                    Form::new("picked", name.as_str().into())
                        .sign_up(move || _ = pick.try_run((id, name)));
                })
            };
            Vec::from_iter(self.members().into_iter().map(choose))
        };
        fold(
            "On the list already? Pick your name",
            view! { <div class="names">{names}</div> }.into_any(),
        )
    }

    /// What the viewer's own claim waits for.
    pub(super) fn own_claim(self) -> Option<AnyView> {
        let claim = self.viewer.get().claim?;
        let name = self.member(claim.person)?.name;
        let words = format!(
            "The organiser has yet to confirm that you are {}. Your number is {}.",
            name.as_str(),
            claim.number
        );
        let drop = action("btn", "That’s not me", move || self.change(ClubChange::DropClaim));
        Some(view! { <div class="asked"><p role="status">{words}</p>{drop}</div> }.into_any())
    }

    /// For organisers.
    pub(super) fn claims(self) -> Option<AnyView> {
        let claims = self.people.get().1;
        let answer = move |class, words: &str, claims: Vec<u32>, agree| {
            action(class, words, move || {
                self.change(ClubChange::Answer { claims: claims.clone(), agree })
            })
        };
        let row = |&Claim { number, person }: &Claim| {
            let member = self.member(person)?;
            let facts = [
                Some(format!("Their phone shows number {number}")),
                member.has_phone.then(|| "replaces another device".into()),
                member.organiser.then(|| "an organiser".into()),
            ];
            let about = about(
                format!("Is this {}?", member.name.as_str()),
                facts.into_iter().flatten().collect(),
            );
            let buttons = (
                answer("btn", "No", vec![number], false),
                answer("btn primary", "Yes", vec![number], true),
            );
            Some(view! { <li><div>{about}</div>{buttons}</li> }.into_any())
        };
        // One tap must not hand out the organiser's role, or choose between two who claim one name.
        let is_plain = |claim: &&Claim| {
            self.member(claim.person).is_some_and(|it| !it.organiser)
                && claims.iter().filter(|it| it.person == claim.person).count() == 1
        };
        let plain = Vec::from_iter(claims.iter().filter(is_plain).map(|claim| claim.number));
        let all = (plain.len() > 1).then(|| {
            actions(vec![answer("btn", &format!("Yes to {} players", plain.len()), plain, true)])
        });
        Some((all, list("Asking for a name", claims.iter().filter_map(row).collect())?).into_any())
    }

    /// For organisers, in a person's dialog.
    pub(super) fn controls(self, member: &Member) -> AnyView {
        let (id, is_organiser, name) =
            (member.id, member.organiser, RwSignal::new(member.name.as_str().to_owned()));
        let rename = move || self.change_and_close(ClubChange::Rename(id, name.get()));
        let words = if is_organiser { "No longer an organiser" } else { "Make an organiser" };
        let role = action("btn", words, move || {
            self.change_and_close(ClubChange::Organiser(id, !is_organiser))
        });
        let no_phone = (!member.has_phone).then(|| {
            line(
                "muted fine",
                "They have no phone here. To use one, they open the link and pick their name.",
            )
        });
        (
            role,
            fold(
                "Change the name",
                form(vec![text_field("Name", "", name), submit("btn", "Rename")], rename),
            ),
            no_phone,
        )
            .into_any()
    }
}

/// What is worth knowing of a member, beside their name.
pub(super) fn facts(member: &Member, viewer: Viewer) -> Vec<String> {
    let facts = [
        (viewer.person == Some(member.id), "You"),
        (member.organiser, "Organiser"),
        (!member.has_phone, "No phone"),
    ];
    facts.into_iter().filter(|fact| fact.0).map(|fact| fact.1.into()).collect()
}

/// A name as typed. The server checks it in full.
pub(super) fn typed_name(typed: &str) -> Result<Option<Name>, String> {
    let typed = Some(typed.to_owned()).filter(|typed| !typed.trim().is_empty());
    typed.map(Name::try_from).transpose().map_err(|why| why.to_string())
}

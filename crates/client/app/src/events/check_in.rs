//! Checking in, alone or as a pair.

use leptos::prelude::*;
use spades_events::ask::{Act, Ask};
use spades_events::list::Entry;
use spades_events::page::EventPage;
use spades_events::{ClubChange, PersonId};
use spades_room::{Name, NameError};

use super::night::Night;
use super::parts::{form, submit, text_field};
use super::roster::typed_name;
use crate::account::{self, Form, credentials};

/// For someone who is not in, or who is in and has no partner. `known` is whom the club has them as.
pub(super) fn check_in(night: Night, page: &EventPage, known: Option<PersonId>) -> AnyView {
    let own = known.map(|person| page.name_of(person).to_owned());
    let usual = || account::me().map(|me| me.name).or(credentials::load().name).map(String::from);
    let name = Form::new("name", own.or_else(usual).unwrap_or_default());
    let (partner, team) = last_partner(page, &name.typed.get());
    let (partner, team) = (RwSignal::new(partner), RwSignal::new(team));
    let enter = move |entry| night.sender.send(Ask::Event(night.link, Act::CheckIn(entry)), drop);
    let send = move || {
        let own =
            typed_name(&name.typed.get()).and_then(|own| own.ok_or(NameError::Empty.to_string()));
        match (own, typed_name(&partner.get()), typed_name(&team.get())) {
            (Err(why), ..) => name.refuse(why),
            (_, Err(why), _) | (.., Err(why)) => night.sender.refuse(why),
            (Ok(own), Ok(partner), Ok(team)) => {
                let team = team.filter(|_| partner.is_some());
                name.sign_up(move || {
                    enter(Entry { names: [own].into_iter().chain(partner).collect(), team })
                });
            }
        }
    };
    let is_in = known.is_some_and(|person| page.entrant_of(person).is_some());
    let mut fields = Vec::from_iter(known.is_none().then(|| name.field("Your name", "nickname")));
    if page.setup.has_pairs() {
        fields.push(text_field(
            "Your partner",
            if is_in { "" } else { "Leave it blank to be given one." },
            partner,
        ));
        let team = view! { <div hidden=move || partner.read().trim().is_empty()>{text_field("Your pair’s name", "If you want one.", team)}</div> };
        fields.push(team.into_any());
    }
    fields.push(if is_in { submit("btn", "Pair up") } else { submit("btn primary", "Check in") });
    let picker = known.is_none().then(|| {
        night
            .roster
            .picker(Callback::new(move |(_, name)| enter(Entry { names: vec![name], team: None })))
    });
    (form(fields, send), picker).into_any()
}

/// Once it is over there is no checking in, but a member may still want their name back.
pub(super) fn claim(night: Night) -> AnyView {
    night
        .roster
        .picker(Callback::new(move |(person, _)| night.roster.change(ClubChange::Claim(person))))
}

/// With the pair's name.
fn last_partner(page: &EventPage, own: &str) -> (String, String) {
    let is_own = |name: &Name| name.as_str() == own;
    let pair =
        page.expected.iter().find(|entry| page.setup.has_pairs() && entry.names.iter().any(is_own));
    let partner = pair.and_then(|pair| pair.names.iter().find(|name| !is_own(name)).cloned());
    [partner, pair.and_then(|pair| pair.team.clone())]
        .map(|name| name.map(String::from).unwrap_or_default())
        .into()
}

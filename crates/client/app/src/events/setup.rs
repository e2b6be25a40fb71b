//! The form that sets an event up, and changes it later.

use leptos::prelude::*;
use spades_events::ask::{Ask, Done, Subject};
use spades_events::page::ClubPage;
use spades_events::{Format, RoundEnd, Setup, Where};
use spades_house::whole_number;
use spades_room::Token;
use spades_rules::Rules;
use spades_ui::{
    Choice, HousePicker, LEVELS, Switch, dates, last_rules, rules_are_settled, saved_house,
};

use super::parts::{fold, form, line, submit, text_field};
use super::sender::{Sender, once_loaded};
use super::terms;
use crate::account::Naming;
use crate::feed::{Feed, PROMPT};
use crate::friends::CLOCKS;
use crate::panels::way_back;
use crate::{place::Place, router};

const WEEK_MS: u64 = 7 * 24 * 60 * 60 * 1000;
const FORMATS: [Format; 4] =
    [Format::Rotating, Format::RoundRobin, Format::Knockout, Format::SameDeals];
const ENDS: [(RoundEnd, &str); 3] =
    [(RoundEnd::Hands(0), "Hands"), (RoundEnd::Minutes(0), "Clock"), (RoundEnd::Score, "Score")];
const PLACES: [(Where, &str); 3] =
    [(Where::Cards, "Real cards"), (Where::Screens, "Screens"), (Where::Both, "Either")];

pub(crate) fn new_event(club: Option<Token>) -> AnyView {
    let Some(link) = club else { return blank(None, Setup::new("", last_rules())) };
    let feed = Feed::<ClubPage>::start(Subject::Club(link), PROMPT);
    let setup = |page: &ClubPage| Setup {
        house: page.house.0.clone(),
        ..Setup::new(&page.name, page.house.1)
    };
    once_loaded(feed, move || feed.page.get().map(|page| blank(club, setup(&page))).into_any())
}

fn blank(club: Option<Token>, setup: Setup) -> AnyView {
    let (draft, naming, sender) = (Draft::new(setup), Naming::new(), Sender::new(None));
    let make = move || {
        let Some(setup) = draft.read(sender) else { return };
        naming.then(move || {
            sender.send(Ask::NewEvent { club, setup }, |done| {
                // In the form's place, so that Back does not lead to making another.
                if let Done::Link(link) = done {
                    router::redirect(Place::Event(link).route());
                }
            });
        });
    };
    let fields = vec![
        draft.fields(false),
        naming.fields(|| ().into_any()),
        submit("btn primary", "Open check-in"),
    ];
    view! {
        <div class="hall">
            <main class="online">
                <header>{way_back(club.map_or(Place::Events, Place::Club), "Back")}<h1>"New event"</h1></header>
                <div class="panel">{form(fields, make)}</div>
            </main>
        </div>
    }
    .into_any()
}

/// What is typed is kept as text until the form is sent.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    setup: RwSignal<Setup>,
    rules: RwSignal<Rules>,
    name: RwSignal<String>,
    hands: RwSignal<String>,
    minutes: RwSignal<String>,
    rounds: RwSignal<String>,
    deals: RwSignal<String>,
    deadline: RwSignal<String>,
}

impl Draft {
    pub(super) fn new(setup: Setup) -> Draft {
        let (hands, minutes) = match setup.round_end {
            RoundEnd::Hands(hands) => (hands, 25),
            RoundEnd::Minutes(minutes) => (4, minutes),
            RoundEnd::Score => (4, 25),
        };
        let [hands, minutes, deals] =
            [hands, minutes, setup.deals].map(|number| RwSignal::new(number.to_string()));
        let deadline = if setup.format == Format::SameDeals {
            setup.deadline
        } else {
            js_sys::Date::now() as u64 + WEEK_MS
        };
        Draft {
            rules: RwSignal::new(setup.table.rules),
            name: RwSignal::new(setup.name.clone()),
            rounds: RwSignal::new(
                setup.rounds.map(|rounds| rounds.to_string()).unwrap_or_default(),
            ),
            deadline: RwSignal::new(dates::to_field(deadline)),
            setup: RwSignal::new(setup),
            hands,
            minutes,
            deals,
        }
    }

    /// `None` if something cannot be read, and then the organiser is told what.
    pub(super) fn read(self, sender: Sender) -> Option<Box<Setup>> {
        rules_are_settled().then_some(())?;
        self.parsed().map_err(|why| sender.refuse(why)).ok().map(Box::new)
    }

    fn parsed(self) -> Result<Setup, String> {
        let number = |typed: RwSignal<String>, of: &str| {
            let number =
                whole_number(&typed.read()).map(|number| number.clamp(0, u16::MAX.into()) as u16);
            number.ok_or(format!("Type the number of {of} as a whole number, such as 4."))
        };
        let mut setup = Setup { name: self.name.get(), ..self.with_rules() };
        match (setup.format, &mut setup.round_end) {
            (Format::SameDeals, _) => setup.deals = number(self.deals, "deals")?,
            (_, RoundEnd::Hands(hands)) => *hands = number(self.hands, "hands")?,
            (_, RoundEnd::Minutes(minutes)) => *minutes = number(self.minutes, "minutes")?,
            (_, RoundEnd::Score) => {}
        }
        let has_rounds = matches!(setup.format, Format::Rotating | Format::RoundRobin)
            && !self.rounds.read().trim().is_empty();
        setup.rounds = has_rounds.then(|| number(self.rounds, "rounds")).transpose()?;
        if setup.format == Format::SameDeals
            && self.deadline.get() != dates::to_field(setup.deadline)
        {
            setup.deadline = dates::from_field(&self.deadline.read())
                .ok_or("Choose the day and the time of the deadline.")?;
        }
        Ok(setup)
    }

    /// The rules keep their name until they change.
    fn with_rules(self) -> Setup {
        let (mut setup, rules) = (self.setup.get(), self.rules.get());
        if std::mem::replace(&mut setup.table.rules, rules) != rules || setup.house.is_empty() {
            setup.house = saved_house(&rules).name().into();
        }
        setup
    }

    /// Once it `has_started`, only those that may still change.
    pub(super) fn fields(self, has_started: bool) -> AnyView {
        let format = Memo::new(move |_| self.setup.read().format);
        let own = view! { <For each=move || [format.get()] key=|&format| format as u8 children=move |format| self.of_format(format, has_started) /> };
        let fixed = (!has_started).then(|| {
            let title = move || format!("Rules: {}", terms::rules_name(&self.with_rules()));
            let rules = view! { <details class="more"><summary>{title}</summary><HousePicker rules=self.rules /></details> };
            (rules, fold("Bots and turn clock", self.on_screens()))
        });
        let formats = (!has_started).then(|| self.formats());
        view! { <div class="event-form">{text_field("The event’s name", "", self.name)}{formats}{own}{fixed}</div> }.into_any()
    }

    fn formats(self) -> AnyView {
        let card = move |format: Format| {
            view! {
                <label>
                    <input type="radio" name="format" prop:checked=move || self.setup.read().format == format on:change=move |_| self.setup.write().format = format />
                    <span><b>{format.name()}</b><small>{terms::about(format)}</small></span>
                </label>
            }
        };
        view! { <div class="formats" role="radiogroup" aria-label="Format">{FORMATS.map(card)}</div> }.into_any()
    }

    fn of_format(self, format: Format, has_started: bool) -> AnyView {
        let open = |view: AnyView| (!has_started).then_some(view).into_any();
        let rounds = |help| number_field("Rounds", help, self.rounds);
        let own = match format {
            Format::SameDeals => {
                return (
                    open(number_field("Deals", "Up to 16.", self.deals)),
                    self.deadline_field(),
                )
                    .into_any();
            }
            Format::RoundRobin => rounds("Leave it blank for everyone to meet."),
            Format::Rotating => (
                rounds("Leave it blank to partner everyone once."),
                self.switch(["Bots fill the last table", "So that nobody sits out."], |it| {
                    &mut it.bots_fill
                }),
            )
                .into_any(),
            Format::Knockout => open(
                (
                    self.switch(["Double knockout", "It takes two losses to go out."], |it| {
                        &mut it.double
                    }),
                    self.switch(
                        ["Seeded", "In the order of the list. Otherwise it is drawn by lot."],
                        |it| &mut it.seeded,
                    ),
                )
                    .into_any(),
            ),
        };
        let played = view! {
            <Choice label="Tables play on" options=PLACES value=move || self.setup.read().played on_change=move |played| self.setup.write().played = played />
        };
        let has_clock = matches!(self.setup.read_untracked().round_end, RoundEnd::Minutes(_));
        let minutes = (has_started && has_clock)
            .then(|| number_field("Minutes a round", "From the next round on.", self.minutes));
        (own, open(self.round_end()), minutes, played).into_any()
    }

    fn round_end(self) -> AnyView {
        let kind = Memo::new(move |_| match self.setup.read().round_end {
            RoundEnd::Hands(_) => RoundEnd::Hands(0),
            RoundEnd::Minutes(_) => RoundEnd::Minutes(0),
            RoundEnd::Score => RoundEnd::Score,
        });
        let length = move || match kind.get() {
            RoundEnd::Hands(_) => number_field("Hands a round", "A tie plays another.", self.hands),
            RoundEnd::Minutes(_) => {
                number_field("Minutes a round", "The hand in play is finished.", self.minutes)
            }
            RoundEnd::Score => {
                line("muted fine", "Each match goes to the score that the rules set.")
            }
        };
        view! {
            <Choice label="A round ends by" options=ENDS value=move || kind.get() on_change=move |end| self.setup.write().round_end = end />
            {length}
        }
        .into_any()
    }

    fn deadline_field(self) -> AnyView {
        view! {
            <label class="field">
                <span class="caption">"Deadline"</span>
                <input class="input" type="datetime-local" prop:value=self.deadline on:input=move |event| self.deadline.set(event_target_value(&event)) />
            </label>
        }
        .into_any()
    }

    fn on_screens(self) -> AnyView {
        view! {
            <Choice label="Bots" options=LEVELS value=move || self.setup.read().table.bots on_change=move |bots| self.setup.write().table.bots = bots />
            <Choice label="Turn clock" help="On screens." options=CLOCKS value=move || self.setup.read().table.clock on_change=move |clock| self.setup.write().table.clock = clock />
        }
        .into_any()
    }

    fn switch(
        self,
        [label, help]: [&'static str; 2],
        field: fn(&mut Setup) -> &mut bool,
    ) -> AnyView {
        let value = Signal::derive(move || *field(&mut self.setup.get()));
        view! { <Switch label help value on_change=move |on| *field(&mut self.setup.write()) = on /> }.into_any()
    }
}

fn number_field(label: &'static str, help: &'static str, typed: RwSignal<String>) -> AnyView {
    view! {
        <label class="field inline">
            <span class="caption">{label}<small>{help}</small></span>
            <input class="input number" inputmode="numeric" autocomplete="off" prop:value=typed on:input=move |event| typed.set(event_target_value(&event)) />
        </label>
    }
    .into_any()
}

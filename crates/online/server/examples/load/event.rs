//! One event with rotating partners and a hand to a round, all from one address. Every table plays
//! on screens, and every player watches the event's page too, with no pause between changes.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::future::try_join_all;
use serde::de::{DeserializeOwned, IgnoredAny};
use spades_events::ask::{Act, Ask, Done, Subject};
use spades_events::list::Entry;
use spades_events::page::{EventPage, Shown, Table};
use spades_events::{Change, RoundEnd, Setup, TableAct};
use spades_room::{Door, Name, Token};
use spades_rules::{Rng, Rules};
use tokio::time::{Instant, sleep};

use crate::{Run, http, party::Party, player::Player};

struct Night {
    run: Rc<Run>,
    link: Token,
    /// By person. The first is the organiser's.
    cookies: Vec<String>,
    /// By person: the revision on show, and when it came.
    shown: RefCell<Vec<(u64, Instant)>>,
}

async fn ask<T: DeserializeOwned>(run: &Run, cookie: &str, ask: Ask) -> Result<T> {
    let reply = http::post(run.port, "events", &format!("Cookie: {cookie}"), &ask).await?;
    Ok(serde_json::from_str(http::body(&reply)?)?)
}

/// It ends only if it fails.
pub(crate) async fn run(run: Rc<Run>, cookies: Vec<String>) -> Result<()> {
    let setup = Setup { round_end: RoundEnd::Hands(1), ..Setup::new("Load", Rules::default()) };
    let Done::Link(link) =
        ask(&run, &cookies[0], Ask::NewEvent { club: None, setup: setup.into() }).await?
    else {
        bail!("no event was made");
    };
    let shown = RefCell::new(vec![(0, Instant::now()); cookies.len()]);
    let night = Night { run, link, cookies, shown };
    let watchers = try_join_all((0..night.cookies.len()).map(|person| night.watch(person)));
    tokio::try_join!(watchers, night.organise()).map(drop)
}

impl Night {
    async fn act(&self, person: usize, act: Act) -> Result<Done> {
        ask(&self.run, &self.cookies[person], Ask::Event(self.link, act)).await
    }

    async fn look<P: DeserializeOwned>(
        &self,
        person: usize,
        seen: Option<u64>,
    ) -> Result<Shown<P>> {
        ask(
            &self.run,
            &self.cookies[person],
            Ask::Watch { subject: Subject::Event(self.link), seen },
        )
        .await
    }

    async fn watch(&self, person: usize) -> Result<()> {
        let mut seen = None;
        loop {
            let revision = self.look::<IgnoredAny>(person, seen).await?.revision;
            if seen.replace(revision) != seen {
                self.shown.borrow_mut()[person] = (revision, Instant::now());
            }
        }
    }

    async fn organise(&self) -> Result<()> {
        for person in 0..self.cookies.len() {
            let entry = Entry { names: vec![Name::new(&format!("Player {person}"))?], team: None };
            self.act(person, Act::CheckIn(entry)).await?;
            // A roomful checks in over minutes. This takes seconds.
            sleep(Duration::from_millis(250)).await;
        }
        for round in 1.. {
            let page = self.start(round).await?;
            try_join_all(
                page.rounds.last().context("no round")?.tables.iter().map(|table| self.play(table)),
            )
            .await?;
        }
        Ok(())
    }

    async fn start(&self, round: u32) -> Result<EventPage> {
        sleep(Duration::from_secs(1)).await;
        let mut asked = Instant::now();
        if let Done::Preview(effects) =
            self.act(0, Act::Change(Change::StartRound(round), None)).await?
        {
            asked = Instant::now();
            self.act(0, Act::Change(Change::StartRound(round), Some(effects))).await?;
        }
        let Shown { revision, page, .. } = self.look(0, None).await?;
        while self.shown.borrow().iter().any(|shown| shown.0 < revision) {
            sleep(Duration::from_millis(5)).await;
        }
        let last = self.shown.borrow().iter().map(|shown| shown.1).max().unwrap_or(asked);
        self.run.tally.borrow_mut().rounds.push(last - asked);
        page.context("no page")
    }

    async fn play(&self, table: &Table) -> Result<()> {
        let mut rng = Rng::new(table.id.into());
        // People take some seconds to find their table.
        sleep(Duration::from_millis(rng.below(10_000).into())).await;
        let people = Vec::from_iter(table.seats.iter().flatten().map(|person| person.0 as usize));
        let Done::Link(link) =
            self.act(people[0], Act::Table(table.id, TableAct::PlayOnScreens)).await?
        else {
            bail!("no table was made");
        };
        let mut players = Vec::new();
        for person in people {
            let cookie = Some(self.cookies[person].clone());
            players.push(Player { cookie, ..Player::new(&self.run, Door::Join(link), &mut rng)? });
        }
        // On a task of its own, as at any other table.
        tokio::task::spawn_local(Party::new(&self.run, players, rng).run()).await?;
        self.run.tally.borrow_mut().matches += 1;
        Ok(())
    }
}

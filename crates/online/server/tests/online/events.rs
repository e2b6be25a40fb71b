//! Events, clubs and shared pads.

use futures_util::future::join_all;
use serde_json::json;
use spades_events::ask::{Act, Ask, Done, Subject, pad_link};
use spades_events::list::Entry;
use spades_events::page::{ClubPage, EventPage, Shown, Visited};
use spades_events::{Change, ClubChange, Format, Score, Setup, TableAct};
use spades_room::{Door, Name, Token};
use spades_rules::{Record, Rules};
use spades_server::Access;
use spades_table::Pace;
use tokio::net::TcpStream;

use crate::support::*;

on_both_databases!(
    forty_people_behind_one_address_meet_no_default_limit,
    a_watch_is_answered_by_the_next_change,
    a_club_is_seen_only_by_its_link_and_changed_only_by_organisers,
    a_result_entered_by_hand_is_no_match_of_a_players_and_moves_no_rating,
    the_same_deals_outlast_a_restart_and_are_given_out_only_once_they_close,
    a_shared_pad_keeps_its_latest_copy_whatever_order_they_come_in,
);

impl Browser {
    pub(crate) async fn does(&mut self, ask: Ask) -> Result<Done, String> {
        self.post("events", &ask).await
    }

    pub(crate) async fn link(&mut self, ask: Ask) -> Token {
        let Done::Link(link) = self.does(ask).await.unwrap() else { panic!("no link") };
        link
    }

    async fn watch<P: serde::de::DeserializeOwned>(
        &mut self,
        subject: Subject,
        seen: Option<u64>,
    ) -> Result<Shown<P>, String> {
        self.post("events", &Ask::Watch { subject, seen }).await
    }

    pub(crate) async fn page(&mut self, event: Token) -> EventPage {
        self.watch(Subject::Event(event), None).await.unwrap().page.unwrap()
    }

    pub(crate) async fn check_in(&mut self, event: Token, name: &str) {
        let entry = Entry { names: vec![Name::new(name).unwrap()], team: None };
        self.does(Ask::Event(event, Act::CheckIn(entry))).await.unwrap();
    }

    pub(crate) async fn change(&mut self, event: Token, change: Change) {
        if let Done::Preview(effects) =
            self.does(Ask::Event(event, Act::Change(change.clone(), None))).await.unwrap()
        {
            assert_eq!(
                self.does(Ask::Event(event, Act::Change(change, Some(effects)))).await,
                Ok(Done::Yes)
            );
        }
    }
}

pub(crate) fn new_event(club: Option<Token>, format: Format) -> Ask {
    let deadline = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64 + 3_600_000;
    let mut setup = Setup { format, deals: 1, deadline, ..Setup::new("Night", Rules::default()) };
    setup.table.pace = Pace::Instant;
    Ask::NewEvent { club, setup: setup.into() }
}

async fn forty_people_behind_one_address_meet_no_default_limit(data: Data) {
    let server = serve(Some(&data), Access::default()).await;
    // As their browsers hold them while the page loads.
    let _loading = join_all((0..40 * 6).map(|_| TcpStream::connect(server.address))).await;
    let mut olive = server.player("Olive").await;
    let event = olive.link(new_event(None, Format::Rotating)).await;
    let (server, code) = (&server, &olive.page(event).await.code.unwrap());
    let arrive = |number| async move {
        let (name, mut phone) = (format!("Guest {number}"), server.player("Guest").await);
        for _ in 0..2 {
            let wrong = phone.does(Ask::Find("abandon abandon abandon".into())).await;
            assert!(wrong.unwrap_err().starts_with("400 No event"));
        }
        assert_eq!(phone.link(Ask::Find(code.to_uppercase())).await, event);
        phone.check_in(event, &name).await;
        // One look for each of the others who check in.
        for _ in 0..40 {
            phone.page(event).await;
        }
        phone
    };
    let mut phones = join_all((0..40).map(arrive)).await;
    olive.change(event, Change::StartRound(1)).await;
    let sit = |phone| async move {
        let phone: &mut Browser = phone;
        let shown = phone.watch::<EventPage>(Subject::Event(event), None).await.unwrap();
        let table = shown.page.unwrap().table_of(shown.viewer.person.unwrap()).unwrap().id;
        let link = phone.link(Ask::Event(event, Act::Table(table, TableAct::PlayOnScreens))).await;
        let mut page = phone.enter(Door::Join(link)).await;
        page.until(|client| client.play().is_some_and(|play| play.snapshot.view.seat.is_some()))
            .await;
        page
    };
    assert_eq!(join_all(phones.iter_mut().map(sit)).await.len(), 40);
}

async fn a_watch_is_answered_by_the_next_change(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    let (mut olive, mut visitor) = (server.player("Olive").await, server.browser());
    let event = olive.link(new_event(None, Format::Rotating)).await;
    let seen = visitor.watch::<EventPage>(Subject::Event(event), None).await.unwrap().revision;
    let (shown, ()) = tokio::join!(
        visitor.watch::<EventPage>(Subject::Event(event), Some(seen)),
        olive.check_in(event, "Olive")
    );
    assert_eq!(shown.unwrap().page.unwrap().entrants[0].name, "Olive");
}

async fn a_club_is_seen_only_by_its_link_and_changed_only_by_organisers(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    let (mut olive, mut ann) = (server.player("Olive").await, server.player("Ann").await);
    let club = olive.link(Ask::NewClub("Crown".into(), (String::new(), Rules::default()))).await;
    let event = olive.link(new_event(Some(club), Format::Rotating)).await;
    ann.check_in(event, "Ann").await;
    let names = |all: Vec<Visited>| Vec::from_iter(all.into_iter().map(|it| it.name));
    assert_eq!(
        ann.watch::<EventPage>(Subject::Event(event), None).await.unwrap().viewer.club,
        None
    );
    assert_eq!(names(ann.post("events", &Ask::Mine).await.unwrap()), ["Night"]);
    assert!(
        ann.watch::<ClubPage>(Subject::Club(event), None)
            .await
            .unwrap_err()
            .starts_with("404 There is no club")
    );

    ann.watch::<ClubPage>(Subject::Club(club), None).await.unwrap();
    assert_eq!(names(ann.post("events", &Ask::Mine).await.unwrap()), ["Crown", "Night"]);
    for ask in [
        new_event(Some(club), Format::Knockout),
        Ask::Again(event),
        Ask::Delete(Subject::Event(event)),
        Ask::Delete(Subject::Club(club)),
        Ask::Club(Subject::Club(club), ClubChange::Name("Mine".into())),
        Ask::Event(event, Act::Change(Change::StartRound(1), None)),
    ] {
        assert_eq!(ann.does(ask).await.unwrap_err(), "400 Only an organiser can do that.");
    }
    olive.does(Ask::Delete(Subject::Club(club))).await.unwrap();
    assert!(
        ann.watch::<EventPage>(Subject::Event(event), None)
            .await
            .unwrap_err()
            .starts_with("404 There is no event")
    );
}

async fn a_result_entered_by_hand_is_no_match_of_a_players_and_moves_no_rating(data: Data) {
    let server = serve_anyone(&data).await;
    let (mut olive, mut ann) = (server.player("Olive").await, server.player("Ann").await);
    let event = olive.link(new_event(None, Format::Rotating)).await;
    olive.check_in(event, "Olive").await;
    ann.check_in(event, "Ann").await;
    olive.change(event, Change::StartRound(1)).await;
    let table = olive.page(event).await.rounds[0].tables[0].id;
    olive.change(event, Change::Score(table, Some(Score::of(vec![500, 0])))).await;
    assert_eq!(ann.page(event).await.standings[0].points, 500);
    let career: spades_room::account::Career =
        ann.ask(spades_room::account::Ask::Career).await.unwrap();
    assert_eq!((career.matches, career.ratings), (Vec::new(), Vec::new()));
}

async fn the_same_deals_outlast_a_restart_and_are_given_out_only_once_they_close(data: Data) {
    let mut server = serve(Some(&data), lenient()).await;
    let mut olive = server.player("Olive").await;
    let event = olive.link(new_event(None, Format::SameDeals)).await;
    olive.change(event, Change::StartRound(1)).await;
    olive.check_in(event, "Olive").await;
    let table = olive.page(event).await.rounds[0].tables[0].id;
    let link = olive.link(Ask::Event(event, Act::Table(table, TableAct::PlayOnScreens))).await;
    olive.enter(Door::Join(link)).await.play(5).await;
    server.stop().await;

    server = serve(Some(&data), lenient()).await;
    olive.address = server.address;
    olive.enter(Door::Join(link)).await.play(99).await;
    let refused = olive.post::<String>("events", &Ask::Deals(event, table)).await;
    assert_eq!(refused.unwrap_err(), "400 The deals are secret until the event closes.");
    olive.change(event, Change::Finish).await;
    let record = Record::read(
        olive.post::<String>("events", &Ask::Deals(event, table)).await.unwrap().as_bytes(),
    )
    .unwrap();
    let (game, page) = (record.replay().unwrap(), olive.page(event).await);
    assert_eq!(page.rounds[0].tables[0].totals, game.standing().scores[..2]);
    assert_eq!(
        (game.sheet().len(), record.fairness.unwrap().commitment),
        (1, page.seal.unwrap().0)
    );
}

async fn a_shared_pad_keeps_its_latest_copy_whatever_order_they_come_in(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    let (mut keeper, secret) = (server.browser(), Token::new([7; 16]));
    let record = |hands: u64| {
        json!({"hands": vec![json!({"bids": [3, 3, 3, 3], "tricks": [3, 3, 3, 4]}); hands as usize]}).to_string()
    };
    let keep =
        |secret, version| Ask::KeepPad { secret, version, record: record(version), table: None };
    // The last is by a watcher, who has only the link.
    for ask in [
        keep(secret, 1),
        keep(secret, 3),
        keep(secret, 3),
        keep(secret, 2),
        keep(pad_link(secret), 4),
    ] {
        keeper.does(ask).await.unwrap();
    }
    let pad = Subject::Pad(pad_link(secret));
    assert_eq!(keeper.watch(pad, None).await.unwrap().page, Some(record(3)));
    let junk =
        keeper.does(Ask::KeepPad { secret, version: 9, record: "<p>".into(), table: None }).await;
    assert!(junk.unwrap_err().starts_with("400 That pad cannot be shared: "));
    keeper.does(Ask::StopSharing(secret)).await.unwrap();
    assert!(
        keeper
            .watch::<String>(pad, None)
            .await
            .unwrap_err()
            .starts_with("404 This pad is not shared")
    );
}

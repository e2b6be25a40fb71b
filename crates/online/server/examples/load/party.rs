//! The clients at one table.

use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::StreamExt;
use spades_bots::Bot;
use spades_room::{Client, Door, Lobby, Play, Request, Settings};
use spades_rules::{Preset, Rng, Rules, Seat};
use spades_table::{FaceDown, Level, Snapshot};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::Run;
use crate::player::{Player, back_off};

const TURN: Duration = Duration::from_secs(1);
/// A table that waits this long for the server is stuck. After a fault it connects again, as
/// its pages would by then; otherwise it fails the run.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct Party {
    run: Rc<Run>,
    number: u32,
    /// Since its last action.
    failures: u32,
    rng: Rng,
    players: Vec<Player>,
}

impl Party {
    /// With no players, it makes a friends' table.
    pub(crate) fn new(run: &Rc<Run>, players: Vec<Player>, rng: Rng) -> Party {
        let number = run.tally.borrow_mut().begin_party();
        Party { run: Rc::clone(run), number, failures: 0, rng, players }
    }

    /// Friends play for ever, and strangers are given back after their match.
    pub(crate) async fn run(mut self) -> Vec<Player> {
        let mut is_connected = self.players.first().is_some_and(|it| it.socket.is_some());
        while let Err(error) = self.play(std::mem::take(&mut is_connected)).await {
            if !self.run.tally.borrow_mut().excuses(&error) {
                return Vec::new();
            }
            sleep(back_off(self.failures, &mut self.rng)).await;
            self.failures += 1;
        }
        self.run.tally.borrow_mut().end_party(self.number);
        self.players
    }

    async fn play(&mut self, is_connected: bool) -> Result<()> {
        if self.players.is_empty() {
            sleep(TURN * self.rng.below(1000) / 1000).await;
        }
        if !is_connected {
            timeout(PATIENCE, self.sit_down()).await.context("a table never sat down")??;
        }
        self.players.iter_mut().for_each(|player| player.count_seated(&self.run));
        let mut due = Instant::now() + TURN * self.rng.below(1000) / 1000;
        loop {
            if self.players.len() < 4 {
                let wanted = |party: &Party| party.clients().any(is_awaited) || !party.is_playing();
                timeout(PATIENCE, self.until(wanted)).await.context("a bot never moved")??;
                due = due.max(Instant::now() + TURN);
            }
            if self.run.server_seats && !self.is_playing() {
                return Ok(());
            } else if let Ok(broken) = timeout_at(due, self.until(|_| false)).await {
                return broken;
            }
            self.run.tally.borrow_mut().unanswered.push(due);
            let sent = Instant::now();
            let turn = timeout(PATIENCE, self.take_turn()).await;
            self.run.tally.borrow_mut().answer(due);
            turn.context("an action was never seen by all")??;
            let mut tally = self.run.tally.borrow_mut();
            tally.acknowledge(self.number, sent);
            self.failures = 0;
            if tally.measuring_since.is_some_and(|since| since <= due) {
                tally.latencies.push(due.elapsed());
            } else if due.elapsed() > TURN {
                // People do not make up for the turns that a fault cost them.
                due = Instant::now();
            }
            due += TURN;
        }
    }

    async fn sit_down(&mut self) -> Result<()> {
        let acknowledged = self.snapshots().max_by_key(|seen| progress(seen)).cloned();
        // A rematch that was under way rightly leaves the finished match behind.
        let acknowledged = acknowledged.filter(|_| self.clients().all(|one| one.play().is_some()));
        self.players.iter_mut().for_each(|player| player.socket = None);
        for index in 0..if self.run.server_seats { self.players.len() } else { self.run.friends } {
            if index == self.players.len() {
                let friend = self.new_friend()?;
                self.players.push(friend);
            }
            let player = &mut self.players[index];
            player.connect(self.run.port).await?;
            while player.client.shown() == 0 {
                player.listen().await?;
            }
            // No client has yet repeated anything, which could hide a loss.
            if let (0, Some(acknowledged)) = (index, &acknowledged) {
                let resumed = player.client.play().map(|play| &play.snapshot);
                self.run.tally.borrow_mut().lost += lost(acknowledged, resumed);
            }
            if !self.run.server_seats {
                player.client.ask(Request::Sit { seat: Some(Seat::new(index)) });
            }
        }
        self.start().await
    }

    fn new_friend(&mut self) -> Result<Player> {
        let bots = Level::Expert;
        // Some matches are one hand long, so that even a short run has endings and rematches.
        let mut options = Preset::Short.options();
        options.hand_limit = (self.rng.below(4) == 0).then_some(1);
        let settings = Settings { rules: Rules::new(options)?, bots, ..Settings::default() };
        let door = self.clients().next().and_then(Client::link);
        Player::new(&self.run, door.map_or(Door::Create(settings), Door::Join), &mut self.rng)
    }

    /// Starts a match, unless one is under way.
    async fn start(&mut self) -> Result<()> {
        self.until(|party| {
            party.lobby().is_some_and(|lobby| {
                lobby.started || lobby.members.iter().all(|one| one.has_nonce && one.seat.is_some())
            })
        })
        .await?;
        if let Some(lobby) = self.lobby().filter(|lobby| !lobby.started) {
            let commitment = lobby.commitment.clone();
            self.players[0].client.ask(Request::Start { commitment });
        }
        self.until(Party::agrees).await
    }

    async fn take_turn(&mut self) -> Result<()> {
        let before = self.snapshots().next().context("no match")?.clone();
        if !self.is_playing() {
            for Player { client, .. } in &mut self.players {
                client.ask(Request::Rematch { match_id: before.match_id.clone() });
            }
            self.until(|party| party.snapshots().next().is_none()).await?;
            self.run.tally.borrow_mut().matches += 1;
            return self.start().await;
        }
        for Player { client, .. } in self.players.iter_mut().filter(|it| is_awaited(&it.client)) {
            let view = &client.play().context("no match")?.snapshot.view;
            match Bot::new(spades_bots::Level::Easy).act(view, 0) {
                Some(action) => client.act(0, action),
                None => client.next_hand(0, FaceDown::Never),
            }
        }
        self.until(|party| {
            party.agrees() && party.snapshots().all(|seen| progress(seen) > progress(&before))
        })
        .await
    }

    /// Sends what the clients have to say, and listens until `done`.
    async fn until(&mut self, done: impl Fn(&Party) -> bool) -> Result<()> {
        loop {
            for player in &mut self.players {
                player.send().await?;
            }
            if done(self) {
                return Ok(());
            }
            let (index, message) = poll_fn(|context| {
                let sockets = self.players.iter_mut().filter_map(|player| player.socket.as_mut());
                let mut polls = sockets.map(|socket| socket.poll_next_unpin(context)).enumerate();
                let ready = polls.find(|(_, poll)| poll.is_ready());
                ready.map_or(Poll::Pending, |(index, poll)| poll.map(|message| (index, message)))
            })
            .await;
            self.players[index].receive(message.context("closed")??)?;
        }
    }

    fn clients(&self) -> impl Iterator<Item = &Client> {
        self.players.iter().map(|player| &player.client)
    }

    fn lobby(&self) -> Option<&Lobby> {
        self.players[0].client.lobby()
    }

    fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.clients().filter_map(|client| Some(&client.play()?.snapshot))
    }

    /// Whether every client shows the same point of a match, and waits for no answer.
    fn agrees(&self) -> bool {
        let at = |client: &Client| client.play().map(|play| progress(&play.snapshot));
        let first = at(&self.players[0].client);
        first.is_some()
            && self.clients().all(|one| at(one) == first && one.pending_action().is_none())
    }

    fn is_playing(&self) -> bool {
        self.snapshots().all(|seen| seen.view.outcome.is_none())
    }
}

fn is_awaited(client: &Client) -> bool {
    client.play().is_some_and(|Play { snapshot, awaited, .. }| {
        snapshot.view.seat.is_some_and(|seat| awaited.contains(&seat))
    })
}

/// How many deals, looks, bids and cards the match has had.
fn progress(snapshot: &Snapshot) -> u64 {
    const A_HAND: usize = 1 + 4 + 4 + 52;
    let view = &snapshot.view;
    let looks = view.rules.seats().filter(|&seat| !view.auction.is_face_down(seat)).count();
    let in_hand = 1 + looks + view.auction.bids().iter().flatten().count() + view.plays.len();
    (snapshot.sheet.len() * A_HAND + if view.turn.is_some() { in_hand } else { 0 }) as u64
}

/// How much of what some client had been shown is missing after a restart.
fn lost(acknowledged: &Snapshot, resumed: Option<&Snapshot>) -> u64 {
    let Some(resumed) = resumed.filter(|resumed| resumed.match_id == acknowledged.match_id) else {
        // Only a finished match may have given way to a rematch.
        return if acknowledged.view.outcome.is_some() { 0 } else { progress(acknowledged) };
    };
    let same_hand =
        resumed.sheet.len() == acknowledged.sheet.len() && acknowledged.view.turn.is_some();
    let rewritten = !resumed.sheet.starts_with(&acknowledged.sheet)
        || same_hand && !resumed.view.plays.starts_with(&acknowledged.view.plays);
    progress(acknowledged).saturating_sub(progress(resumed)).max(rewritten.into())
}

//! The clients at one table.

use std::cell::RefCell;
use std::future::poll_fn;
use std::net::Ipv4Addr;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use spades_bots::Bot;
use spades_room::{Client, Door, Greeting, Name, Notice, Play, Request, Settings, Status, Token};
use spades_rules::{Preset, Rng, Rules, Seat};
use spades_table::{FaceDown, Level, Snapshot};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

const TURN: Duration = Duration::from_secs(1);
/// A table that waits this long for the server is stuck, and fails the run.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Tally {
    /// How many times the server has been started again.
    pub(crate) lives: u32,
    /// How many tables have sat down in each of the server's lives.
    seated: Vec<u32>,
    pub(crate) measuring_since: Option<Instant>,
    /// From when an action was due to be sent until every client showed it.
    pub(crate) latencies: Vec<Duration>,
    /// When each action that is still on its way was due.
    unanswered: Vec<Instant>,
    pub(crate) acknowledged: u64,
    pub(crate) lost: u64,
    pub(crate) matches: u64,
    failure: Option<String>,
}

impl Tally {
    pub(crate) fn seated(&self) -> u32 {
        self.seated.get(self.lives as usize).copied().unwrap_or(0)
    }

    fn answer(&mut self, due: Instant) {
        if let Some(at) = self.unanswered.iter().position(|&each| each == due) {
            self.unanswered.swap_remove(at);
        }
    }

    /// An action that is already late counts as late, though its answer has not come.
    pub(crate) fn stop_measuring(&mut self, target: Duration) {
        self.measuring_since = None;
        let waits = self.unanswered.iter().map(Instant::elapsed);
        self.latencies.extend(waits.filter(|&wait| wait > target));
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), |failure| bail!(failure))
    }
}

pub(crate) struct Party {
    port: u16,
    build: String,
    experts: bool,
    rng: Rng,
    clients: Vec<Client>,
    sockets: Vec<WebSocketStream<TcpStream>>,
    tally: Rc<RefCell<Tally>>,
}

impl Party {
    pub(crate) fn new(
        port: u16,
        build: String,
        experts: bool,
        number: u32,
        tally: Rc<RefCell<Tally>>,
    ) -> Party {
        let rng = Rng::new(number.into());
        Party { port, build, experts, rng, clients: Vec::new(), sockets: Vec::new(), tally }
    }

    /// Plays for ever. A socket may break only because the server was killed.
    pub(crate) async fn run(mut self) {
        loop {
            let life = self.tally.borrow().lives;
            sleep(TURN * self.rng.below(1000) / 1000).await;
            let error = self.play(life).await.expect_err("play has no end");
            let mut tally = self.tally.borrow_mut();
            if tally.lives == life {
                tally.failure = Some(format!("a table failed: {error:#}"));
                return;
            }
        }
    }

    async fn play(&mut self, life: u32) -> Result<()> {
        self.sit_down().await?;
        {
            let seated = &mut self.tally.borrow_mut().seated;
            seated.resize(seated.len().max(life as usize + 1), 0);
            seated[life as usize] += 1;
        }
        let mut due = Instant::now() + TURN * self.rng.below(1000) / 1000;
        loop {
            if self.experts {
                let wanted =
                    |party: &Party| party.awaited().next().is_some() || !party.is_playing();
                timeout(PATIENCE, self.until(wanted)).await.context("a bot never moved")??;
                due = due.max(Instant::now() + TURN);
            }
            if let Ok(broken) = timeout_at(due, self.until(|_| false)).await {
                return broken;
            }
            self.tally.borrow_mut().unanswered.push(due);
            let turn = timeout(PATIENCE, self.take_turn()).await;
            self.tally.borrow_mut().answer(due);
            turn.context("an action was never seen by all")??;
            let mut tally = self.tally.borrow_mut();
            tally.acknowledged += 1;
            if tally.measuring_since.is_some_and(|since| since <= due) {
                tally.latencies.push(due.elapsed());
            }
            due += TURN;
        }
    }

    async fn sit_down(&mut self) -> Result<()> {
        let acknowledged = self.snapshots().max_by_key(|seen| progress(seen)).cloned();
        // A rematch that was under way rightly leaves the finished match behind.
        let acknowledged =
            acknowledged.filter(|_| self.clients.iter().all(|one| one.play().is_some()));
        self.sockets.clear();
        for index in 0..if self.experts { 2 } else { 4 } {
            if index == self.clients.len() {
                let client = self.new_client()?;
                self.clients.push(client);
            }
            self.connect(index).await?;
            // No client has yet repeated anything, which could hide a loss.
            if let (0, Some(acknowledged)) = (index, &acknowledged) {
                let resumed = self.clients[0].play().map(|play| &play.snapshot);
                self.tally.borrow_mut().lost += lost(acknowledged, resumed);
            }
            self.clients[index].ask(Request::Sit { seat: Some(Seat::new(index)) });
        }
        self.start().await
    }

    fn new_client(&mut self) -> Result<Client> {
        let bots = Level::Expert;
        // Some matches are one hand long, so that even a short run has endings and rematches.
        let mut options = Preset::Short.options();
        options.hand_limit = (self.rng.below(4) == 0).then_some(1);
        let settings = Settings { rules: Rules::new(options)?, bots, ..Settings::default() };
        let door =
            self.clients.first().and_then(Client::link).map_or(Door::Create(settings), Door::Join);
        let [secret, seed] =
            [(); 2].map(|()| Token::new(std::array::from_fn(|_| self.rng.next_u64() as u8)));
        let greeting =
            Greeting { build: self.build.clone(), secret, name: Some(Name::new("Load")?), door };
        Ok(Client::new(greeting, seed))
    }

    async fn connect(&mut self, index: usize) -> Result<()> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let url = format!("ws://127.0.0.1:{}/api/table", self.port);
        let (mut socket, _) =
            tokio_tungstenite::client_async_with_config(url, stream, Some(config)).await?;
        let client = &mut self.clients[index];
        client.opened(0);
        send(client, &mut socket).await?;
        while client.shown() == 0 {
            receive(client, socket.next().await.context("closed")??)?;
        }
        self.sockets.push(socket);
        Ok(())
    }

    /// Starts a match, unless one is under way.
    async fn start(&mut self) -> Result<()> {
        self.until(|party| {
            party.clients[0].lobby().is_some_and(|lobby| {
                lobby.started || lobby.members.iter().all(|one| one.has_nonce && one.seat.is_some())
            })
        })
        .await?;
        let commitment = self.clients[0].lobby().context("no lobby")?.commitment.clone();
        self.clients[0].ask(Request::Start { commitment });
        self.until(Party::agrees).await
    }

    async fn take_turn(&mut self) -> Result<()> {
        let before = self.snapshots().next().context("no match")?.clone();
        if !self.is_playing() {
            for client in &mut self.clients {
                client.ask(Request::Rematch { match_id: before.match_id.clone() });
            }
            self.until(|party| party.snapshots().next().is_none()).await?;
            self.tally.borrow_mut().matches += 1;
            return self.start().await;
        }
        for seat in self.awaited().collect::<Vec<_>>() {
            let client = &mut self.clients[seat.index()];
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
            for (client, socket) in self.clients.iter_mut().zip(&mut self.sockets) {
                send(client, socket).await?;
            }
            if done(self) {
                return Ok(());
            }
            let (index, message) = poll_fn(|context| {
                let mut polls = self
                    .sockets
                    .iter_mut()
                    .map(|socket| socket.poll_next_unpin(context))
                    .enumerate();
                let ready = polls.find(|(_, poll)| poll.is_ready());
                ready.map_or(Poll::Pending, |(index, poll)| poll.map(|message| (index, message)))
            })
            .await;
            receive(&mut self.clients[index], message.context("closed")??)?;
        }
    }

    fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.clients.iter().filter_map(|client| Some(&client.play()?.snapshot))
    }

    /// Whether every client shows the same point of a match, and waits for no answer.
    fn agrees(&self) -> bool {
        let at = |client: &Client| client.play().map(|play| progress(&play.snapshot));
        let first = at(&self.clients[0]);
        first.is_some()
            && self.clients.iter().all(|one| at(one) == first && one.pending_action().is_none())
    }

    fn is_playing(&self) -> bool {
        self.snapshots().all(|seen| seen.view.outcome.is_none())
    }

    fn awaited(&self) -> impl Iterator<Item = Seat> {
        let own = |Play { snapshot, awaited, .. }: &Play| {
            snapshot.view.seat.filter(|seat| awaited.contains(seat))
        };
        self.clients.iter().filter_map(move |client| own(client.play()?))
    }
}

async fn send(client: &mut Client, socket: &mut WebSocketStream<TcpStream>) -> Result<()> {
    for request in client.take_requests() {
        socket.send(Message::text(request.write())).await?;
    }
    Ok(())
}

fn receive(client: &mut Client, message: Message) -> Result<()> {
    if let Message::Text(text) = message {
        match Notice::read(&text).context("an unreadable notice")? {
            Notice::Refused(objection) => bail!(objection),
            notice => _ = client.receive(0, notice),
        }
    }
    match client.status() {
        Status::Dismissed(why) => bail!(why.clone()),
        _ => Ok(()),
    }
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

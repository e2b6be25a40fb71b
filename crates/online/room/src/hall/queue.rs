//! Quick play's queues. They are kept in memory only: a page that loses its socket asks again.

use std::collections::BTreeMap;

use spades_rules::Seat;

use super::{Hall, Output, Role, Socket};
use crate::pairing::{self, Party};
use crate::room::{Entrant, Room};
use crate::{
    Dismissal, Happening, Mode, Notice, Objection, PlayerId, Profile, QuickGame, Request, RoomId,
    Search, Token, Waiting,
};

/// How often those who wait are paired.
const PASS_MS: u64 = 250;
/// How long a search keeps its place after it has been seated.
const PLACE_MS: u64 = 20_000;
/// How many matches under way are looked at for an arrival.
const MOST_TRIED: usize = 32;

struct Ticket {
    socket: Socket,
    profile: Profile,
    search: Search,
    since: u64,
    wants_bots: bool,
}

struct Seated {
    search: Search,
    since: u64,
    at: u64,
}

#[derive(Default)]
pub(super) struct Queue {
    /// One for each player, however many tabs and devices they have.
    tickets: BTreeMap<PlayerId, Ticket>,
    by_socket: BTreeMap<Socket, PlayerId>,
    parties: BTreeMap<(Mode, Token), Vec<PlayerId>>,
    /// Those who could be paired now, which leaves out anyone whose partner has not come.
    counts: BTreeMap<Mode, usize>,
    /// Rated searches that have just been seated, in case there is no deal.
    seated: BTreeMap<PlayerId, Seated>,
    next_pass: u64,
}

impl Queue {
    pub(super) fn len(&self) -> usize {
        self.tickets.len()
    }

    pub(super) fn holds(&self, socket: Socket) -> bool {
        self.by_socket.contains_key(&socket)
    }

    pub(super) fn counts(&self) -> Vec<(Mode, usize)> {
        self.counts.iter().map(|(&mode, &count)| (mode, count)).filter(|each| each.1 > 0).collect()
    }

    pub(super) fn next_pass(&self) -> Option<u64> {
        self.counts.values().any(|&count| count > 0).then_some(self.next_pass)
    }

    /// The player's socket, if they are waiting.
    pub(super) fn refresh(&mut self, profile: &Profile) -> Option<Socket> {
        let ticket = self.tickets.get_mut(&profile.id)?;
        ticket.profile = profile.clone();
        Some(ticket.socket)
    }

    pub(super) fn request(
        &mut self,
        now: u64,
        socket: Socket,
        request: &Request,
    ) -> Option<Notice> {
        let player = *self.by_socket.get(&socket)?;
        let waiting = self.waiting(now, self.tickets.get(&player)?);
        match request {
            Request::Ping { .. } => Some(Notice::Waiting(waiting)),
            Request::TakeBots if waiting.waited_ms >= Some(Waiting::BOTS_AFTER_MS) => {
                self.tickets.get_mut(&player)?.wants_bots = true;
                None
            }
            Request::TakeBots => Some(Notice::Refused(Objection::TooSoon)),
            _ => Some(Notice::Refused(Objection::NotSeated)),
        }
    }

    /// Those who brought this search's token.
    fn party(&self, search: Search) -> impl Iterator<Item = &Ticket> {
        let players = search.party.and_then(|token| self.parties.get(&(search.mode, token)));
        players.into_iter().flatten().map(|player| &self.tickets[player])
    }

    /// The ticket's whole party, unless its partner has not come.
    fn company<'a>(&'a self, ticket: &'a Ticket) -> Option<Vec<&'a Ticket>> {
        match ticket.search.party {
            None => Some(vec![ticket]),
            Some(_) => {
                Some(Vec::from_iter(self.party(ticket.search))).filter(|both| both.len() == 2)
            }
        }
    }

    fn waiting(&self, now: u64, ticket: &Ticket) -> Waiting {
        let company = self.company(ticket).unwrap_or_default();
        let partner = company.iter().find(|each| each.socket != ticket.socket);
        Waiting {
            waited_ms: company.iter().map(|each| now - each.since).min(),
            partner: partner.map(|partner| partner.profile.name.clone()),
            others: self.counts.get(&ticket.search.mode).unwrap_or(&0) - company.len(),
        }
    }

    fn add(&mut self, ticket: Ticket) {
        let (player, Search { mode, party, .. }) = (ticket.profile.id, ticket.search);
        self.by_socket.insert(ticket.socket, player);
        self.tickets.insert(player, ticket);
        party
            .into_iter()
            .for_each(|token| self.parties.entry((mode, token)).or_default().push(player));
        *self.counts.entry(mode).or_default() +=
            self.company(&self.tickets[&player]).map_or(0, |it| it.len());
    }

    fn remove(&mut self, player: PlayerId) -> Option<Ticket> {
        let counted = self.company(self.tickets.get(&player)?).map_or(0, |company| company.len());
        let ticket = self.tickets.remove(&player)?;
        let Search { mode, party, .. } = ticket.search;
        self.by_socket.remove(&ticket.socket);
        *self.counts.entry(mode).or_default() -= counted;
        if let Some(key) = party.map(|token| (mode, token))
            && let Some(partner) =
                self.parties.remove(&key).into_iter().flatten().find(|&it| it != player)
        {
            self.parties.insert(key, vec![partner]);
        }
        Some(ticket)
    }

    /// The tables that can be made now, each with whether it is one party that would join a match.
    fn tables(&self, now: u64, mode: Mode) -> Vec<(Vec<(Seat, PlayerId)>, bool)> {
        let tickets = self.tickets.values().filter(|ticket| ticket.search.mode == mode);
        let is_first = |it: &Ticket, company: &[&Ticket]| company[0].socket == it.socket;
        let mut companies = Vec::from_iter(
            tickets.filter_map(|it| self.company(it).filter(|all| is_first(it, all))),
        );
        let since =
            |company: &Vec<&Ticket>| company.iter().map(|each| each.since).max().unwrap_or(now);
        companies.sort_by_key(since);
        let parties = Vec::from_iter(companies.iter().map(|company| {
            let players = company.iter().map(|each| &each.profile).collect();
            Party::new(
                mode,
                players,
                now - since(company),
                company.iter().any(|each| each.wants_bots),
            )
        }));
        let seated = |table: Vec<usize>| {
            let joins = matches!(table[..], [only] if companies[only].iter().all(|it| !it.search.new_table));
            let seats = pairing::seats(table.iter().map(|&index| &parties[index]).collect());
            (seats.into_iter().map(|(seat, profile)| (seat, profile.id)).collect(), joins)
        };
        pairing::tables(&parties).into_iter().map(seated).collect()
    }
}

impl Hall {
    /// Puts a player in a queue, or gives the room at which they still have a seat.
    pub(super) fn search(
        &mut self,
        now: u64,
        socket: Socket,
        profile: Option<Profile>,
        search: Search,
    ) -> Result<Option<RoomId>, Dismissal> {
        self.public_play.then_some(()).ok_or(Dismissal::NoPublicPlay)?;
        let profile = profile.ok_or(Dismissal::NameNeeded)?;
        if let Some(id) = self.return_to_seat(now, socket, profile.id) {
            return Ok(Some(id));
        }
        if self.role == Role::TablesOnly {
            // Once any seat that was given up is stored.
            self.dismiss(socket, Dismissal::Stopping);
            return Ok(None);
        }
        self.check_search(now, &profile, search)?;
        let earlier = self.queue.tickets.get(&profile.id);
        // A reload keeps its place, and so does someone whose table was not dealt.
        let undealt = self.queue.seated.remove(&profile.id).filter(|it| now < it.at + PLACE_MS);
        let before =
            earlier.map(|it| (it.search, it.since)).or(undealt.map(|it| (it.search, it.since)));
        let since = before.filter(|it| it.0 == search).map_or(now, |it| it.1);
        if let Some(earlier) = earlier.map(|ticket| ticket.socket) {
            self.leave_queue(now, earlier);
            self.dismiss(earlier, Dismissal::SearchMoved);
        }
        let player = profile.id;
        self.queue.add(Ticket { socket, profile, search, since, wants_bots: false });
        self.tell_party(now, search, Some(player));
        Ok(None)
    }

    fn check_search(&self, now: u64, profile: &Profile, search: Search) -> Result<(), Dismissal> {
        let wait_until = profile.wait_until.max(self.waits.get(&profile.id).copied().unwrap_or(0));
        let partners = Vec::from_iter(
            self.queue.party(search).map(|it| it.profile.id).filter(|&it| it != profile.id),
        );
        match partners[..] {
            _ if profile.banned => Err(Dismissal::Banned),
            _ if now < wait_until => Err(Dismissal::MustWait(wait_until - now)),
            _ if search.party.is_some() && !search.mode.game.has_partners() => {
                Err(Dismissal::NoPartners)
            }
            [partner] if profile.avoids.contains(&partner) => Err(Dismissal::KeptApart),
            [_, _, ..] => Err(Dismissal::PartyFull),
            // Its table may well go to another hall.
            _ if self.role == Role::Queues => Ok(()),
            _ => self.check_room_for_table(),
        }
    }

    /// Nobody has two seats in Quick play. A seat that is only promised is given up.
    fn return_to_seat(&mut self, now: u64, socket: Socket, player: PlayerId) -> Option<RoomId> {
        let engaged =
            self.rooms_of(player).find_map(|(id, room)| Some((id, room.engagement(player)?)));
        let (id, (member, is_seated)) = engaged?;
        let room = &mut self.rooms.get_mut(&id)?.room;
        self.working_on = Some(id);
        if !is_seated {
            room.show_out(now, member, Dismissal::SearchMoved);
            self.settle(now, id);
            return None;
        }
        room.welcome_back(now, member);
        if room.is_settled_for(member) {
            self.held.push(Output::Send(socket, Notice::Told(Happening::BackAtTable)));
        }
        let link = room.link_hash();
        self.plug(socket, id, member, link);
        Some(id)
    }

    pub(super) fn leave_queue(&mut self, now: u64, socket: Socket) {
        let player = self.queue.by_socket.get(&socket).copied();
        if let Some(ticket) = player.and_then(|player| self.queue.remove(player)) {
            self.tell_party(now, ticket.search, None);
        }
    }

    /// Tells those with this search's token how it stands, or if it has none, the one player.
    fn tell_party(&mut self, now: u64, search: Search, player: Option<PlayerId>) {
        let alone =
            player.filter(|_| search.party.is_none()).map(|player| &self.queue.tickets[&player]);
        for ticket in self.queue.party(search).chain(alone) {
            self.held.push(Output::Send(
                ticket.socket,
                Notice::Waiting(self.queue.waiting(now, ticket)),
            ));
        }
    }

    pub(super) fn pair(&mut self, now: u64) {
        if self.queue.next_pass().is_none_or(|at| now < at) {
            return;
        }
        self.queue.next_pass = now + PASS_MS;
        self.queue.seated.retain(|_, seated| now < seated.at + PLACE_MS);
        self.waits.retain(|_, until| now < *until);
        for (mode, _) in self.queue.counts() {
            for (seats, joins) in self.queue.tables(now, mode) {
                let ticket = |(seat, player)| Some((seat, self.queue.remove(player)?));
                let tickets = seats.into_iter().filter_map(ticket).collect();
                self.seat(now, mode, tickets, joins);
            }
        }
    }

    fn seat(&mut self, now: u64, mode: Mode, mut tickets: Vec<(Seat, Ticket)>, joins: bool) {
        let party = Vec::from_iter(tickets.iter().map(|(_, ticket)| &ticket.profile));
        let under_way =
            self.vacant.iter().rev().filter_map(|id| Some((*id, &self.rooms.get(id)?.room)));
        let mut under_way =
            under_way.filter(|(_, room)| joins && room.mode() == Some(mode)).take(MOST_TRIED);
        let vacancy = under_way.find_map(|(id, room)| Some((id, room.seats_for(&party)?)));
        // A casual table with a bot stays by the queue that will fill it.
        let moves = self.role == Role::Queues && (mode.rated || tickets.len() == QuickGame::SEATS);
        if let Some((_, seats)) = &vacancy {
            tickets.iter_mut().zip(seats).for_each(|(ticket, &seat)| ticket.0 = seat);
        } else if !moves && let Err(why) = self.check_room_for_table() {
            return tickets.iter().for_each(|(_, ticket)| self.dismiss(ticket.socket, why.clone()));
        }
        let entrants =
            Vec::from_iter(tickets.iter().map(|(seat, Ticket { profile, search, .. })| Entrant {
                profile,
                seat: *seat,
                together: search.party.is_some(),
                face_down: search.face_down,
            }));
        for (_, Ticket { profile, search, since, .. }) in tickets.iter().filter(|_| mode.rated) {
            self.queue
                .seated
                .insert(profile.id, Seated { search: *search, since: *since, at: now });
        }
        let id = match vacancy {
            Some((id, _)) => {
                self.rooms
                    .get_mut(&id)
                    .into_iter()
                    .for_each(|slot| slot.room.take_in(mode.game, &entrants));
                id
            }
            None => {
                let room = Room::quick(now, mode, &entrants, &mut *self.random);
                if moves {
                    return self.hand_over(&room, tickets.iter().map(|it| it.1.socket));
                }
                self.add_new(room, None)
            }
        };
        for (_, ticket) in &tickets {
            let room = &self.rooms[&id].room;
            if let Some((member, _)) = room.engagement(ticket.profile.id) {
                self.plug(ticket.socket, id, member, room.link_hash());
            }
        }
        self.settle(now, id);
    }
}

//! A table that an event runs: its seats follow the event's, and its round may have a clock.

use spades_rules::Seat;
use spades_table::Player;

use super::{Policy, Random, Room};
use crate::{
    AtEvent, Dismissal, Fate, Fixture, Name, PlayerId, Presence, Progress, TableReport, Terms,
    Token,
};

impl Room {
    pub(crate) fn for_event(now: u64, fixture: &Fixture, random: &mut Random) -> Room {
        let mut room = Room::empty(now, fixture.link.link_hash(), fixture.settings, random);
        (room.state.policy, room.state.house) =
            (Policy::Event(fixture.terms), fixture.house.clone());
        if let Some(deals) = fixture.terms.same_deals {
            room.state.key = Terms::deal_secret(deals);
        }
        room
    }

    pub(crate) fn terms(&self) -> Option<Terms> {
        match self.state.policy {
            Policy::Event(terms) => Some(terms),
            _ => None,
        }
    }

    pub(super) fn same_deals(&self) -> Option<Token> {
        self.terms()?.same_deals
    }

    pub(crate) fn has_same_deals(&self) -> bool {
        self.same_deals().is_some()
    }

    /// Nothing has been dealt, and nobody is here.
    pub(crate) fn is_unused(&self) -> bool {
        self.table.is_none() && self.connected() == 0
    }

    pub(super) fn at_event(&self) -> Option<AtEvent> {
        let Terms { event, table, same_deals, .. } = self.terms()?;
        Some(AtEvent { event, table, secret_deals: same_deals.is_some() })
    }

    /// Makes the room as its event wants it. With `None` the event has no use for it: play stops,
    /// and the match is kept in case the organiser undoes that.
    pub(crate) fn follow(&mut self, now: u64, fixture: Option<&Fixture>) {
        if self.is_finished() {
            return;
        }
        if std::mem::replace(&mut self.state.on_break, fixture.is_none()) != fixture.is_none() {
            self.reported = None;
            self.lobby_changed();
        }
        let Some(fixture) = fixture else { return };
        if self.terms() != Some(fixture.terms) {
            self.state.policy = Policy::Event(fixture.terms);
            self.lobby_changed();
        }
        let seats = || fixture.settings.rules.seats().zip(fixture.seats.iter().map(Option::as_ref));
        for (seat, wanted) in seats() {
            let player = wanted.map(|wanted| wanted.1);
            if let Some(holder) = self.holder(seat).filter(|it| Some(it.player) != player) {
                self.vacate(now, holder.id, Fate::CalledOff, Dismissal::Replaced);
            }
        }
        for (seat, (name, player)) in seats().filter_map(|(seat, it)| Some((seat, it?))) {
            if self.holder(seat).is_none() {
                self.seat_entrant(now, seat, name, *player);
            }
        }
    }

    /// They may be here already, watching.
    fn seat_entrant(&mut self, now: u64, seat: Seat, name: &Name, player: Option<PlayerId>) {
        let watcher = player.and_then(|player| self.person_of(player)).map(|person| person.id);
        let id = watcher.unwrap_or_else(|| {
            let person = self.enrol(self.state.link_hash.derive("entrant"), name.clone());
            person.drop_out(now);
            person.id
        });
        if let Ok(person) = self.person_mut(id) {
            (person.seat, person.player, person.name) = (Some(seat), player, name.clone());
        }
        let entrant = Player { name: name.as_str().into(), bot: None };
        self.reseat(now, |table| table.replace(now, seat, entrant));
        self.lobby_changed();
    }

    pub(super) fn deal_for_event(&mut self, random: &mut Random) {
        let have_come = self.seated().next().is_some()
            && self.seated().all(|it| it.nonce.is_some() && it.presence() == Presence::Here);
        if self.terms().is_some() && self.table.is_none() && !self.state.on_break && have_come {
            self.deal(random);
        }
    }

    /// Stops the match between hands, once its time or its deals are over.
    pub(super) fn end_round(&mut self, now: u64) {
        let Some(terms) = self.terms().filter(|_| !self.state.on_break) else { return };
        let Some(table) = &mut self.table else { return };
        let (rules, standing) = (table.game().rules(), table.game().standing());
        let leaders = rules.sides().filter(|&side| standing.behind(rules, side) == 0).count();
        // A hand limit alone would let a tie play on, into deals that nobody else has.
        let has_had_deals = terms.same_deals.is_some()
            && rules.options().hand_limit.is_some_and(|limit| standing.hands >= limit);
        let is_time = has_had_deals || terms.ends_at.is_some_and(|at| at <= now);
        if is_time && table.is_between_hands() && (leaders == 1 || !terms.needs_winner) {
            table.stop();
            self.pause();
            self.lobby_changed();
        }
    }

    /// Tells the event of the deal, of each hand's score, and of the end.
    pub(super) fn report_to_event(&mut self) {
        let Some((terms, table)) = self.terms().zip(self.table.as_ref()) else { return };
        let point = Some((table.game().sheet().len(), table.game().outcome().is_some()));
        if std::mem::replace(&mut self.reported, point) != point {
            self.unsaved.reports.push(TableReport {
                event: terms.event,
                table: terms.table,
                progress: Progress::of(table.game()),
                record: terms.same_deals.map(|_| table.public_record(0).write()),
            });
        }
    }

    pub(super) fn event_wake(&self, now: u64) -> Option<u64> {
        self.terms()?.ends_at.filter(|&at| at > now)
    }
}

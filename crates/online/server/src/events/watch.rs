//! Requests that wait for a change. A page is made once for each change, however many watch it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use spades_events::ask::Subject;
use spades_events::page::{Shown, Viewer};
use spades_events::{Club, club_page};
use spades_room::{PlayerId, Token};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{pads, store};
use crate::database::{Connection, Registry};
use crate::players::Failure;
use crate::system_time;

/// Short enough that no proxy gives up on it, and that a page soon notices a dead line.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const NEWS_TIME: Duration = Duration::from_millis(250);

#[derive(Debug, Default)]
pub(crate) struct Watchers(Mutex<HashMap<Subject, Weak<Topic>>>);

/// It lasts while anyone watches its subject, and at first a little longer.
#[derive(Debug, Default)]
struct Topic {
    /// How many times the subject may have changed.
    changes: watch::Sender<u64>,
    /// With that count when it was made.
    made: tokio::sync::Mutex<Option<(u64, Arc<Made>)>>,
}

#[derive(Debug)]
struct Made {
    revision: u64,
    page: Box<RawValue>,
    club: Option<(Token, Club)>,
    /// When it may change with nothing to wake its watchers.
    until: Option<u64>,
}

impl Watchers {
    /// Call it after the commit.
    pub(crate) fn wake(&self, subject: Subject) {
        if let Some(topic) = self.topics().get(&subject).and_then(Weak::upgrade) {
            topic.changes.send_modify(|changes| *changes += 1);
        }
    }

    pub(crate) fn wake_all(&self) {
        let subjects = Vec::from_iter(self.topics().keys().copied());
        subjects.into_iter().for_each(|subject| self.wake(subject));
    }

    fn topics(&self) -> MutexGuard<'_, HashMap<Subject, Weak<Topic>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn topic(&self, subject: Subject) -> Arc<Topic> {
        let mut topics = self.topics();
        topics.get(&subject).and_then(Weak::upgrade).unwrap_or_else(|| {
            if topics.len() == topics.capacity() {
                topics.retain(|_, topic| topic.strong_count() > 0);
            }
            let topic = Arc::<Topic>::default();
            // In a busy room every watch is answered at once, and none is left to hold the page.
            let held = topic.clone();
            tokio::spawn(async move {
                sleep(LONGEST_WAIT).await;
                drop(held);
            });
            topics.insert(subject, Arc::downgrade(&topic));
            topic
        })
    }

    /// Gives a [`Shown`] as JSON.
    pub(super) async fn watch(
        &self,
        registry: &Registry,
        subject: Subject,
        seen: Option<u64>,
        player: Option<PlayerId>,
    ) -> Result<String, Failure> {
        let (topic, end) = (self.topic(subject), Instant::now() + LONGEST_WAIT);
        let mut changes = topic.changes.subscribe();
        let mut made = topic.current(registry, subject).await?;
        // Another process may have shown a change whose news has yet to come here.
        if seen > Some(made.revision) && timeout(NEWS_TIME, changes.changed()).await.is_ok() {
            made = topic.current(registry, subject).await?;
        }
        let club = club_link(registry, subject, &made, player).await?;
        while Some(made.revision) == seen && Instant::now() < end {
            let left =
                made.until.map(|until| Duration::from_millis(until.saturating_sub(system_time())));
            _ = timeout_at(
                left.map_or(end, |left| end.min(Instant::now() + left)),
                changes.changed(),
            )
            .await;
            made = topic.current(registry, subject).await?;
        }
        let viewer = made.club.as_ref().map(|club| club.1.viewer(player)).unwrap_or_default();
        let own_club = made.club.as_ref().map(|club| club.0).filter(|_| viewer.organiser);
        let shown = Shown {
            revision: made.revision,
            now: system_time(),
            viewer: Viewer { club: club.or(own_club), ..viewer },
            page: (Some(made.revision) != seen).then_some(&made.page),
        };
        Ok(serde_json::to_string(&shown).expect("a page is plain data"))
    }
}

/// Whoever opens a club's page has its link, and so is shown it from then on. An event's link is not enough.
async fn club_link(
    registry: &Registry,
    subject: Subject,
    made: &Made,
    player: Option<PlayerId>,
) -> Result<Option<Token>, Failure> {
    let named = made.club.as_ref().filter(|club| club.1.name().is_some());
    let Some((link, player)) = named.map(|club| club.0).zip(player) else { return Ok(None) };
    let has_link = registry.with(move |db| {
        if subject == Subject::Club(link) {
            // A full disk must not keep anyone from the page.
            _ = store::note_visit(db, player, link, link);
        }
        store::has_visited(db, player, link)
    });
    Ok(has_link.await?.then_some(link))
}

impl Topic {
    async fn current(&self, registry: &Registry, subject: Subject) -> Result<Arc<Made>, Failure> {
        let mut kept = self.made.lock().await;
        let (changes, now) = (*self.changes.borrow(), system_time());
        match &*kept {
            Some((then, made))
                if *then == changes && made.until.is_none_or(|until| now < until) =>
            {
                Ok(made.clone())
            }
            _ => {
                let made = Arc::new(registry.slowly(move |db| make(db, now, subject)).await?);
                Ok(kept.insert((changes, made)).1.clone())
            }
        }
    }
}

fn make(db: &Connection, now: u64, subject: Subject) -> Result<Made, Failure> {
    fn raw(page: &impl Serialize) -> Box<RawValue> {
        to_raw_value(page).expect("a page is plain data")
    }
    Ok(match subject {
        Subject::Event(link) => {
            let store::Night { event, club, code } = store::night(db, link)?;
            let page = event.value.page(&club.value, now, Some(code));
            Made {
                // A deadline changes the page with nothing stored.
                revision: 2 * (event.revision + club.revision) as u64 + u64::from(page.is_over),
                until: event.value.deadline().filter(|&deadline| deadline > now),
                page: raw(&page),
                club: Some((club.link, club.value)),
            }
        }
        Subject::Club(link) => {
            let club = store::club(db, link)?;
            let page = club_page(&club.value, now, &store::events_of(db, link)?);
            // A deadline, or a table's last hand, ends an event and stores nothing in its club.
            let running = page.events.iter().filter(|event| event.winners.is_none()).count() as u64;
            Made {
                revision: (club.revision as u64) << 16 | running,
                until: (running > 0).then(|| now + LONGEST_WAIT.as_millis() as u64),
                page: raw(&page),
                club: Some((link, club.value)),
            }
        }
        Subject::Pad(link) => {
            let why = "This pad is not shared, or its link is cut short.";
            let (record, version) = pads::read(db, link)?.ok_or(Failure::Missing(why.into()))?;
            Made { revision: version as u64, page: raw(&record), club: None, until: None }
        }
    })
}

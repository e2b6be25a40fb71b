//! The threads on which bots think, so that no person's action waits for one.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TrySendError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use spades_bots::{Bot, Budget};
use spades_room::{Event, Job};
use spades_table::Level;

const MOST_THREADS: usize = 8;
/// A job that finds no room here is answered in a hurry when it falls due.
const QUEUE: usize = 1024;
/// A search that has waited this long in the queue gets the smaller budget.
const SHORT_WAIT: Duration = Duration::from_millis(150);
const REDUCTION: u32 = 8;
/// One that has waited this long could not finish in time, and is left to be hurried.
const LONG_WAIT: Duration = Duration::from_millis(400);

/// How Hard and Expert bots' decisions were made, since the start.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Tally {
    pub(crate) asked: u64,
    /// With the smaller budget.
    pub(crate) reduced: u64,
    /// With no search, since none had finished when the action fell due.
    pub(crate) hurried: u64,
}

#[derive(Clone, Copy)]
enum Effort {
    Full,
    Reduced,
    /// Takes microseconds.
    Hurried,
}

/// Takes each bot's choice, on whichever thread has it.
type Deliver = Arc<dyn Fn(Event) + Send + Sync>;

pub(super) struct Pool {
    queue: SyncSender<(Job, Instant)>,
    deliver: Deliver,
    asked: u64,
    reduced: Arc<AtomicU64>,
    hurried: u64,
}

impl Pool {
    /// The threads end when the pool is dropped.
    pub(super) fn start(deliver: Deliver) -> io::Result<Pool> {
        let (queue, jobs) = mpsc::sync_channel(QUEUE);
        let jobs = Arc::new(Mutex::new(jobs));
        let reduced = Arc::<AtomicU64>::default();
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS) {
            let (jobs, deliver, reduced) = (jobs.clone(), deliver.clone(), reduced.clone());
            let thinker = Thinker::start()?;
            let minder = thread::Builder::new().name("bot-minder".into());
            minder.spawn(move || mind(&jobs, &thinker, &deliver, &reduced))?;
        }
        Ok(Pool { queue, deliver, asked: 0, reduced, hurried: 0 })
    }

    pub(super) fn think(&mut self, job: Job) {
        let searches = job.task.level >= Level::Hard;
        if job.hurry || !searches {
            self.hurried += u64::from(searches);
            post(decide(job, Effort::Hurried), &self.deliver);
        } else {
            self.asked += 1;
            match self.queue.try_send((job, Instant::now())) {
                // Nothing else would ever answer it.
                Err(TrySendError::Full((job, _))) if job.exact => {
                    post(decide(job, Effort::Hurried), &self.deliver)
                }
                _ => {}
            }
        }
    }

    pub(super) fn tally(&self) -> Tally {
        let reduced = self.reduced.load(Ordering::Relaxed);
        Tally { asked: self.asked, reduced, hurried: self.hurried }
    }
}

/// A thread at the lowest priority. It may be kept off the processor while it holds a lock, so it
/// shares its channels only with its own minder, and never with the tables' thread.
struct Thinker {
    jobs: Sender<(Job, Effort)>,
    thoughts: Receiver<Option<Event>>,
}

impl Thinker {
    fn start() -> io::Result<Thinker> {
        let ((jobs, asked), (answers, thoughts)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().name("bot".into()).spawn(move || {
            // Only Linux keeps a priority for each thread.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 19);
            for (job, effort) in asked {
                _ = answers.send(decide(job, effort));
            }
        })?;
        Ok(Thinker { jobs, thoughts })
    }

    fn think(&self, job: Job, effort: Effort) -> Option<Event> {
        self.jobs.send((job, effort)).ok()?;
        self.thoughts.recv().ok()?
    }
}

fn mind(
    jobs: &Mutex<Receiver<(Job, Instant)>>,
    thinker: &Thinker,
    deliver: &Deliver,
    reduced: &AtomicU64,
) {
    while let Some((job, queued)) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
        let waited = queued.elapsed();
        if waited < SHORT_WAIT || job.exact {
            post(thinker.think(job, Effort::Full), deliver);
        } else if waited < LONG_WAIT {
            reduced.fetch_add(1, Ordering::Relaxed);
            post(thinker.think(job, Effort::Reduced), deliver);
        }
    }
}

fn post(thought: Option<Event>, deliver: &Deliver) {
    if let Some(thought) = thought {
        deliver(thought);
    }
}

fn decide(job: Job, effort: Effort) -> Option<Event> {
    let task = &job.task;
    let bot = bot(task.level, effort);
    let bot = if task.stand_in { bot.stand_in() } else { bot };
    // A bot's bug costs one poor card, and not the table.
    let chosen = catch_unwind(AssertUnwindSafe(|| bot.act(&task.view, task.seed))).ok().flatten();
    let action = chosen.or(task.view.legal.first().copied())?;
    Some(Event::Thought { job, action })
}

fn bot(level: Level, effort: Effort) -> Bot {
    let (level, budget) = match level {
        Level::Easy => (spades_bots::Level::Easy, Budget::NONE),
        Level::Normal => (spades_bots::Level::Normal, Budget::NONE),
        Level::Hard => (spades_bots::Level::Hard, Budget::HARD),
        Level::Expert => (spades_bots::Level::Expert, Budget::EXPERT),
    };
    Bot::new(level).with_budget(match effort {
        Effort::Full => budget,
        Effort::Reduced => Budget::new(budget.work() / REDUCTION),
        Effort::Hurried => Budget::NONE,
    })
}

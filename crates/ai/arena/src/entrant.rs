//! Who takes part.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use spades_bots::{Bot, Level};
use spades_rules::{Action, View};

use crate::outside::Outside;
use crate::{ArenaError, EntrantError, Fault};

/// Anything that can fill a seat. One player may be asked to act for several seats.
pub trait Player {
    /// Acts for the viewing seat, whose turn it is. Any chance should come from `seed`.
    fn act(&mut self, view: &View, seed: u64) -> Result<Action, Fault>;
}

impl<F: FnMut(&View, u64) -> Option<Action>> Player for F {
    fn act(&mut self, view: &View, seed: u64) -> Result<Action, Fault> {
        self(view, seed).ok_or(Fault::Silent)
    }
}

type Start = Arc<dyn Fn() -> io::Result<Box<dyn Player>> + Send + Sync>;

/// One kind of player, or a mixed pair. Each of the arena's threads starts its own copy.
#[derive(Clone)]
pub struct Entrant {
    members: Vec<(String, Start)>,
}

/// A player that has been started, and its name.
pub(crate) type Seated = (String, Box<dyn Player>);

impl Entrant {
    pub fn new<P: Player + 'static>(
        name: impl Into<String>,
        start: impl Fn() -> P + Send + Sync + 'static,
    ) -> Entrant {
        Entrant { members: vec![(name.into(), Arc::new(move || Ok(Box::new(start()))))] }
    }

    /// Reads `LEVEL`, `cmd:PROGRAM ARGS`, or `LEVEL+` either of those. An outside bot has `patience`
    /// for each answer.
    pub fn parse(text: &str, patience: Duration) -> Result<Entrant, EntrantError> {
        let text = text.trim();
        match text.split_once('+').filter(|_| !text.starts_with("cmd:")) {
            Some((level, other)) => {
                Ok(Entrant::single(level, patience)?
                    .with_partner(Entrant::single(other, patience)?))
            }
            None => Entrant::single(text, patience),
        }
    }

    fn single(text: &str, patience: Duration) -> Result<Entrant, EntrantError> {
        let Some(command) = text.trim().strip_prefix("cmd:") else {
            return text.parse::<Level>().map(Entrant::from).map_err(EntrantError::Level);
        };
        let mut words =
            shlex::split(command).ok_or_else(|| EntrantError::Quotes(command.into()))?;
        if words.is_empty() {
            return Err(EntrantError::NoProgram);
        }
        let program = words.remove(0);
        let start: Start =
            Arc::new(move || Ok(Box::new(Outside::start(&program, &words, patience)?)));
        Ok(Entrant { members: vec![(text.trim().into(), start)] })
    }

    /// A mixed pair. The two change seats from one run of deals to the next.
    #[must_use]
    pub fn with_partner(self, partner: Entrant) -> Entrant {
        let members = self.members.into_iter().take(1).chain(partner.members.into_iter().take(1));
        Entrant { members: members.collect() }
    }

    pub fn name(&self) -> String {
        self.members.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join("+")
    }

    pub(crate) fn is_mixed(&self) -> bool {
        self.members.len() > 1
    }

    pub(crate) fn start(&self) -> Result<Vec<Seated>, ArenaError> {
        let start = |(name, start): &(String, Start)| match start() {
            Ok(player) => Ok((name.clone(), player)),
            Err(source) => Err(ArenaError::Start { name: name.clone(), source }),
        };
        self.members.iter().map(start).collect()
    }
}

impl From<Bot> for Entrant {
    fn from(bot: Bot) -> Entrant {
        Entrant::new(bot.level().key(), move || {
            let bot = bot.clone();
            move |view: &View, seed| bot.act(view, seed)
        })
    }
}

impl From<Level> for Entrant {
    fn from(level: Level) -> Entrant {
        Bot::new(level).into()
    }
}

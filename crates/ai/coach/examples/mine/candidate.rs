//! Whether a position makes a puzzle, and how hard a one.

use spades_bots::{Bot, Budget, Finding, Goal, Level, Reason, Tactic};
use spades_coach::{Advice, Choice, Coach, Comparison, Grade, Puzzle, Theme};
use spades_rules::{Action, Bid, Game, Seat, View};

/// In points. A right answer costs less than the first, and every other choice more than the second.
const CLEAR: [f32; 2] = [1.5, 8.0];
/// The same on the first quick look, and under other seeds and partners.
const ROUGHLY: [f32; 2] = [3.0, 5.0];
const QUICK: Budget = Budget::new(50_000);
const CHECK: Budget = Budget::new(400_000);
/// The answer must make its aim likelier than the tempting choice does by this many in a hundred.
const TELLING: u8 = 12;
/// The rating of a puzzle that only a search solves.
const HARDEST: u16 = 1900;

/// `played` is what a good player chose here.
pub(crate) fn puzzle(
    deal: u32,
    jokers: bool,
    game: &Game,
    played: Action,
    is_wanted: &dyn Fn(Theme) -> bool,
) -> Option<Puzzle> {
    let tags = Vec::from_iter(jokers.then_some(Theme::Jokers));
    let view = game.view(game.turn());
    let quick = [Level::Normal, Level::Easy].map(|level| Bot::new(level).act(&view, 0));
    let quick = Vec::from_iter(quick.into_iter().chain([grab(&view), timid(played)]).flatten());
    if quick.iter().all(|&action| action == played) {
        return None;
    }
    let rough = Coach::default().with_budget(QUICK).hint(&view, 9)?;
    let roughly = answers(&rough, ROUGHLY)?;
    let tempting = *quick.iter().find(|it| !roughly.contains(it))?;
    Theme::of(&view, &rough, tempting).first().filter(|&&theme| is_wanted(theme))?;

    // From here on it is the position as the solver gets it.
    let turned = Puzzle::new(deal, game, &[], tags.clone(), 0).record().replay().ok()?;
    let view = turned.view(Seat::new(0));
    let advice = Coach::default().hint(&view, 0)?;
    let accept = answers(&advice, CLEAR)?;
    let wrong = advice.choice(tempting).filter(|_| !accept.contains(&tempting))?;
    let themes = [Theme::of(&view, &advice, tempting), tags].concat();
    let is_shown = advice
        .choices
        .iter()
        .all(|it| (advice.grade(it) == Grade::Best) == accept.contains(&it.action));
    let is_sound = is_wanted(themes[0])
        && is_shown
        && is_explained(&view, &advice, wrong)
        && holds(&view, &accept);
    is_sound.then(|| Puzzle::new(deal, game, &accept, themes, rating(&view, &advice, &accept)))
}

/// What a first-day player does: takes the trick with the best card, or else plays the lowest.
fn grab(view: &View) -> Option<Action> {
    let (legal, (_, best)) = (view.tricks.legal(view.hand?), view.tricks.winning()?);
    let lowest = legal.into_iter().min_by_key(|card| (card.is_spade(), card.strength()));
    legal.beating(best).highest().or(lowest).map(Action::Play)
}

/// A cautious player bids one less than the hand will take.
fn timid(played: Action) -> Option<Action> {
    let Action::Bid(Bid::Tricks(tricks @ 2..)) = played else { return None };
    Some(Action::Bid(Bid::Tricks(tricks - 1)))
}

/// The right choices, if they are few and all the others are plainly wrong.
fn answers(advice: &Advice, [right, wrong]: [f32; 2]) -> Option<Vec<Action>> {
    let (good, bad): (Vec<&Choice>, Vec<_>) =
        advice.choices.iter().partition(|choice| advice.cost(choice) < right);
    let is_clear = bad.iter().all(|choice| advice.cost(choice) >= wrong);
    let is_few = (1..=bad.len().min(3)).contains(&good.len());
    (is_clear && is_few).then(|| good.iter().map(|choice| choice.action).collect())
}

/// Whether the reason gives a plan that a player could have found, and a gain that bears it out.
fn is_explained(view: &View, advice: &Advice, tempting: &Choice) -> bool {
    let Some(explanation) = advice.reason.explanation() else { return false };
    let is_telling = match tempting.shortfall.map(|gain| gain.finding) {
        Some(Finding::Aim(_, its, other) | Finding::Match(its, other)) => its >= other + TELLING,
        Some(Finding::FewerBags | Finding::GivesBags) => true,
        _ => matches!(advice.best, Action::Bid(_)),
    };
    let View { rules, auction, tricks, .. } = view;
    let us = rules.side_of(Seat::new(0));
    let taken = auction.tricks_toward_contract(rules, tricks.won(), us);
    let is_short =
        auction.contract(rules, us).is_some_and(|it| taken < it && it <= taken + tricks.left());
    let has_nil = rules
        .seats_of(us)
        .any(|it| auction.bid(it).is_some_and(Bid::is_nil) && tricks.won()[it] == 0);
    // These kinds feel arbitrary: only a count of many deals tells the right card from the others.
    use Tactic::{DriveOut, KeepLow, LeadLow, LeadMiddle, LeadSequence, LeadShort};
    match explanation.reason {
        Reason::Play(LeadMiddle | LeadLow | LeadShort | LeadSequence | DriveOut | KeepLow, _) => {
            false
        }
        Reason::Play(_, Goal::AvoidBags | Goal::FeedBags) if is_short || has_nil => false,
        Reason::Play(..) => is_telling && explanation.has_plan() && explanation.gain.is_some(),
        _ => is_telling,
    }
}

/// Whether the answer stands under other seeds, and beside a beginner, a steady partner or an expert.
fn holds(view: &View, accept: &[Action]) -> bool {
    let expert = || Bot::new(Level::Expert);
    let beside = [Level::Easy, Level::Normal, Level::Expert].map(|it| expert().beside(it));
    beside.into_iter().chain([expert()]).zip(1..).all(|(bot, seed)| {
        let advice = Coach::new(bot).with_budget(CHECK).hint(view, seed);
        let again = advice.and_then(|advice| answers(&advice, ROUGHLY));
        again.is_some_and(|again| {
            again.len() == accept.len() && again.iter().all(|it| accept.contains(it))
        })
    })
}

/// Lower for each level that solves it, and higher for each further choice to weigh.
fn rating(view: &View, advice: &Advice, accept: &[Action]) -> u16 {
    let solvers = [
        (Bot::new(Level::Easy), 0, 350),
        (Bot::new(Level::Normal), 0, 300),
        (Bot::new(Level::Hard), 0, 125),
        (Bot::new(Level::Hard), 1, 125),
        (Bot::new(Level::Expert).with_budget(Budget::NONE), 0, 200),
    ];
    let solves = |(bot, seed, _): &&(Bot, u64, u16)| {
        bot.act(view, *seed).is_some_and(|it| accept.contains(&it))
    };
    let wrong = advice.choices.iter().filter(|it| it.comparison == Comparison::Worse).count();
    HARDEST + 20 * wrong.min(6) as u16 - solvers.iter().filter(solves).map(|it| it.2).sum::<u16>()
}

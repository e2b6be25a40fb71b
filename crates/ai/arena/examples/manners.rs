//! Counts the choices that would make a partner wonder. See docs/bots.md.

use clap::Parser;
use spades_bots::{Bot, Budget, Finding, Gain, Level, Part};
use spades_rules::{Action, Bid, Card, DealKey, Game, Options, Rng, Rules, Seat, View};

/// Plays a level against itself, under Standard rules without blind Nil.
#[derive(Parser)]
struct Args {
    #[arg(default_value = "expert")]
    level: Level,
    #[arg(long, default_value_t = 200)]
    hands: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Switch off the dropping of dominated cards, and the lean toward what a partner expects
    #[arg(long)]
    without_manners: bool,
}

/// How often something was done, of the times that it could have been.
#[derive(Default)]
struct Share(u32, u32);

impl Share {
    fn count(&mut self, could: bool, did: bool) {
        self.0 += u32::from(could && did);
        self.1 += u32::from(could);
    }

    fn print(&self, label: &str) {
        let share = f64::from(self.0) / f64::from(self.1.max(1));
        let reach = 196.0 * (share * (1.0 - share) / f64::from(self.1.max(1))).sqrt();
        println!("{label:<52}{:>5.1}% ± {reach:.1} of {}", 100.0 * share, self.1);
    }
}

#[derive(Default)]
struct Counts {
    changed: Share,
    unnatural: Share,
    nil_keeps: Share,
    takes_partners: Share,
    unnamed: Share,
    ducks: Share,
}

impl Counts {
    /// `rival` is the card that another seed gave, and `natural` the one with no search.
    fn add(&mut self, view: &View, card: Card, gain: Option<Gain>, [rival, natural]: [Action; 2]) {
        self.changed.count(true, rival != Action::Play(card));
        self.unnatural.count(true, natural != Action::Play(card));
        let View { rules, auction, tricks, .. } = view;
        let (Some((winner, best)), Some(hand)) = (tricks.winning(), view.hand) else { return };
        let (me, legal) = (tricks.turn(), tricks.legal(hand));
        let losers = legal - legal.beating(best);
        let is_nil =
            |seat: Seat| auction.bid(seat).is_some_and(Bid::is_nil) && tricks.won()[seat] == 0;
        let follows = Some(card.suit()) == tricks.led();
        self.nil_keeps
            .count(is_nil(me) && follows && losers.len() > 1, !losers.above(card).is_empty());

        let us = rules.side_of(me);
        let taken = auction.tricks_toward_contract(rules, tricks.won(), us);
        let is_short = auction.contract(rules, us) > Some(taken);
        let open = is_short && !rules.seats().any(is_nil) && !losers.is_empty() && losers != legal;
        let (is_last, ours) =
            (tricks.trick().len() + 1 == rules.players(), rules.side_of(winner) == us);
        let failed_nil = auction.bid(winner).is_some_and(Bid::is_nil);
        let partners =
            open && ours && !failed_nil && (is_last || view.unseen().above(best).is_empty());
        self.takes_partners.count(partners, card.beats(best));
        let is_named = gain.is_some_and(|gain| !matches!(gain.finding, Finding::Signal(_)));
        self.unnamed.count(partners && card.beats(best), !is_named);
        self.ducks.count(open && is_last && !ours, !card.beats(best));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    let mut options = Options::default();
    options.blind_nil = false;
    let (rules, mut bot) = (Rules::new(options)?, Bot::new(args.level));
    if args.without_manners {
        bot = bot.without(Part::Manners);
    }
    let unsearched = bot.clone().with_budget(Budget::NONE);
    let (mut game, mut rng, mut counts) =
        (Game::new(rules), Rng::new(args.seed), Counts::default());
    for hand in 0..args.hands {
        if game.outcome().is_some() {
            game = Game::new(rules);
        }
        game.deal_by(&DealKey::new(format!("manners/{}/{hand}", args.seed)))?;
        while let Some(seat) = game.turn() {
            let view = game.view_with_earlier(seat);
            let mut decide = |bot: &Bot| bot.decide(&view, rng.next_u64()).ok_or("no decision");
            let decision = decide(&bot)?;
            if let (Action::Play(card), 2..) = (decision.action, view.legal.len()) {
                let others = [decide(&bot)?.action, decide(&unsearched)?.action];
                counts.add(&view, card, decision.gain, others);
            }
            game.act(seat, decision.action)?;
        }
    }
    counts.changed.print("A second seed changes the card");
    counts.unnatural.print("The search leaves the natural card");
    counts.nil_keeps.print("A live Nil, following suit, keeps a higher loser");
    counts.takes_partners.print("Trumps or overtakes partner's winner");
    counts.unnamed.print("  with no gain named in its reason");
    counts.ducks.print("The last seat ducks a trick that it could win");
    Ok(())
}

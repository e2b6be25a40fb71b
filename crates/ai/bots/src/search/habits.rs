//! What the earlier hands of the match show about each seat. Once a hand is over every card has
//! been seen, so each style can be tested exactly.

use spades_net::{Network, Skill, Style};
use spades_rules::{BySeat, Cards, EarlierHand, Rng, Seat, View};

use super::evidence::Evidence;
use crate::exchange::cards_to_pass;

/// What is expected of a stranger.
const SKILLS: [(Skill, f32); 3] =
    [(Skill::Expert, 0.8), (Skill::Steady, 0.13), (Skill::Beginner, 0.07)];
const LEANING: f32 = 0.04;
/// More hands than this would cost time and add little.
const REMEMBERED: usize = 8;
/// A stranger counts as having given this many signals, and as having meant this many.
const SIGNALS: [f32; 2] = [1.3, 1.0];

/// One seat, as a mixture of styles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    /// They add up to 1.
    weights: [f32; Style::ALL.len()],
    signals_given: f32,
    signals_true: f32,
}

impl Habits {
    pub(super) fn stranger(has_network: bool) -> Habits {
        let weights = Style::ALL.map(|style| {
            let skill = SKILLS.iter().find(|(skill, _)| *skill == style.skill);
            let share = match style.skill {
                // Without the network there is no telling an expert from a steady player.
                Skill::Expert if !has_network => 0.0,
                Skill::Steady if !has_network => SKILLS[0].1 + SKILLS[1].1,
                _ => skill.map_or(0.0, |&(_, share)| share),
            };
            share * if style.lean == 0 { 1.0 - 2.0 * LEANING } else { LEANING }
        });
        Habits { weights, signals_given: SIGNALS[0], signals_true: SIGNALS[1] }
    }

    /// As if the seat were known to be of its likeliest style.
    pub(super) fn settled(self) -> Habits {
        self.known(self.likeliest())
    }

    pub(super) fn known(self, style: Style) -> Habits {
        Habits { weights: Style::ALL.map(|each| f32::from(each == style)), ..self }
    }

    pub(super) fn ignore_signals(&mut self) {
        self.signals_true = 0.0;
    }

    /// Every seat's.
    pub(super) fn learn(view: &View, me: Seat, network: Option<&Network>) -> BySeat<Habits> {
        let mut all = [Habits::stranger(network.is_some()); _];
        for EarlierHand { standing, auction, plays, .. } in
            view.earlier.iter().rev().take(REMEMBERED)
        {
            let mut evidence = Evidence::new(&view.rules, standing, auction, plays, network);
            for seat in view.rules.seats().filter(|&seat| seat != me) {
                all[seat].add(&mut evidence, seat, cards_to_pass(&view.rules, auction, seat) == 0);
            }
        }
        all
    }

    /// `as_dealt` is whether the cards that the seat played are those that it bid on.
    fn add(&mut self, evidence: &mut Evidence, seat: Seat, as_dealt: bool) {
        let dealt = evidence.played(seat);
        let mut cards = 0.0;
        for (weight, style) in self.weights.iter_mut().zip(Style::ALL) {
            if style.lean == 0 {
                // Nobody plays quite as any style does, so the cards count for half.
                cards = evidence.cards_chance(seat, Cards::EMPTY, style.skill).sqrt();
            }
            *weight *= cards * if as_dealt { evidence.bid_chance(seat, dealt, style) } else { 1.0 };
        }
        let total = self.weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        self.weights.iter_mut().for_each(|weight| *weight /= total);
        for holds in evidence.signals(seat, dealt) {
            self.signals_given += 1.0;
            self.signals_true += f32::from(holds);
        }
    }

    pub(super) fn likeliest(&self) -> Style {
        let styles = Style::ALL.into_iter().zip(self.weights).rev();
        styles.max_by(|a, b| a.1.total_cmp(&b.1)).map_or_else(Style::default, |(style, _)| style)
    }

    pub(super) fn pick(&self, rng: &mut Rng) -> Style {
        let mut left = rng.fraction();
        let mut styles = Style::ALL.into_iter().zip(self.weights);
        let picked = styles.find(|&(_, weight)| {
            left -= weight;
            left < 0.0
        });
        picked.map_or_else(|| self.likeliest(), |(style, _)| style)
    }

    /// How much less likely a holding is for making the seat's signal false. A player who does not
    /// know the convention is right by chance about half the time, and then this is 1.
    pub(super) fn false_signal(&self) -> f32 {
        let knows = (2.0 * self.signals_true / self.signals_given - 1.0).max(0.0);
        (1.0 - 0.9 * knows) / (1.0 + 3.0 * knows)
    }
}

#[cfg(test)]
mod tests {
    use spades_rules::{Action, Bid, Deal, Game, Options, Rules};

    use super::*;
    use crate::search::signals;
    use crate::{Bot, Budget, Level, built_in_network};

    /// What seat 0 makes of seat 2, after some hands in which `partner` acts for it.
    fn learned(mut options: Options, partner: impl Fn(&View) -> Action) -> Habits {
        (options.target, options.floor) = (5000, None);
        let rules = Rules::new(options).unwrap();
        let (mut game, mut rng, normal) = (Game::new(rules), Rng::new(4), Bot::new(Level::Normal));
        for hand in 0..=REMEMBERED {
            game.deal(Seat::new(hand % 4), Deal::random(&rules, &mut rng)).unwrap();
            while let Some(seat) = game.turn().filter(|_| hand < REMEMBERED) {
                let view = game.view(seat);
                let action =
                    if seat.index() == 2 { partner(&view) } else { normal.act(&view, 0).unwrap() };
                game.act(seat, action).unwrap();
            }
        }
        let me = Seat::new(0);
        Habits::learn(&game.view_with_earlier(me), me, built_in_network().as_deref())[2]
    }

    #[test]
    fn each_kind_of_partner_is_known_from_its_earlier_hands() {
        let expert = Bot::new(Level::Expert).with_budget(Budget::NONE);
        let skills = [
            (expert, Skill::Expert),
            (Bot::new(Level::Normal), Skill::Steady),
            (Bot::new(Level::Easy), Skill::Beginner),
        ];
        for (partner, skill) in skills {
            for lean in [-1, 0, 1] {
                let leaning = |view: &View| match partner.act(view, 0).unwrap() {
                    Action::Bid(Bid::Tricks(tricks)) => {
                        Action::Bid(Bid::Tricks(tricks.saturating_add_signed(lean).max(1)))
                    }
                    action => action,
                };
                assert_eq!(learned(Options::default(), leaning).likeliest(), Style { skill, lean });
            }
        }
    }

    #[test]
    fn signals_are_believed_only_of_a_partner_who_has_kept_to_them() {
        let mut options = Options::default();
        (options.high_low, options.top_of_sequence, options.big_five) = (true, true, true);
        let believed = |sign: f32| {
            let partner = |view: &View| {
                let worth = |action| sign * signals::worth(view, view.turn.unwrap(), action).0;
                let signal = view.legal.iter().copied().find(|&action| worth(action) > 0.0);
                signal.or(Bot::new(Level::Normal).act(view, 0)).unwrap()
            };
            learned(options, partner).false_signal()
        };
        let (knowing, unaware) = (believed(1.0), believed(-1.0));
        assert!(knowing < 0.3 && unaware == 1.0, "{knowing} and {unaware}");
    }
}

//! The matches that training plays: their rules, and who sits at them.

use spades_net::{Skill, Style};
use spades_rules::{
    Bidding, BySeat, Deck, FailedNil, FirstLead, Options, Preset, Rng, Rules, SetScore, Standing,
    Teams, ZeroBid,
};

/// How many matches of each preset are in play at once. `None` is rules made up at random.
const SHARES: [(Option<Preset>, usize); 14] = [
    (Some(Preset::Standard), 34),
    (Some(Preset::Casual), 2),
    (Some(Preset::Tournament), 4),
    (Some(Preset::Jokers), 6),
    (Some(Preset::KitchenTable), 6),
    (Some(Preset::Mirror), 2),
    (Some(Preset::Whiz), 2),
    (Some(Preset::Suicide), 2),
    (Some(Preset::TwoPlayer), 8),
    (Some(Preset::ThreePlayer), 2),
    (Some(Preset::Solo), 3),
    (Some(Preset::FivePlayer), 2),
    (Some(Preset::SixPlayer), 3),
    (None, 10),
];
/// One match in this many has strangers, so that the network learns to suit them.
const MIXED: u32 = 5;

#[derive(Clone, Copy)]
pub(crate) struct Match {
    preset: Option<Preset>,
    pub(crate) rules: Rules,
    pub(crate) standing: Standing,
    pub(crate) styles: BySeat<Style>,
}

impl Match {
    pub(crate) fn all(rng: &mut Rng) -> Vec<Match> {
        let presets = SHARES.iter().flat_map(|&(preset, count)| std::iter::repeat_n(preset, count));
        presets.map(|preset| Match::new(preset, rng)).collect()
    }

    fn new(preset: Option<Preset>, rng: &mut Rng) -> Match {
        let rules = preset.map_or_else(|| made_up_rules(rng), Preset::rules);
        let mut styles = BySeat::<Style>::default();
        if rng.below(MIXED) == 0 {
            let expert = rng.below(rules.players() as u32) as usize;
            for seat in (0..rules.players()).filter(|&seat| seat != expert) {
                let skill =
                    pick(rng, &[Skill::Expert, Skill::Steady, Skill::Steady, Skill::Beginner]);
                styles[seat] = Style { skill, lean: pick(rng, &[0, 0, 0, 0, 0, 0, 1, -1]) };
            }
        }
        Match { preset, rules, standing: Standing::default(), styles }
    }

    /// Another of the same preset.
    pub(crate) fn next(&self, rng: &mut Rng) -> Match {
        Match::new(self.preset, rng)
    }

    pub(crate) fn is_standard_among_experts(&self) -> bool {
        self.preset == Some(Preset::Standard) && self.styles == BySeat::default()
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

/// Each option is Standard's about two times in three.
fn made_up_rules(rng: &mut Rng) -> Rules {
    fn vary<T: Copy>(rng: &mut Rng, option: &mut T, others: &[T]) {
        if rng.below(3) == 0 {
            *option = pick(rng, others);
        }
    }
    loop {
        let mut options = Options::default();
        // A match that nobody can finish would keep its place for 200 hands.
        options.hand_limit = Some(pick(rng, &[4, 12, 20, 20]));
        vary(rng, &mut options.players, &[2, 3, 5, 6, 6]);
        vary(rng, &mut options.teams, &[Teams::Solo]);
        vary(rng, &mut options.target, &[100, 250, 300, 1000]);
        vary(rng, &mut options.floor, &[None]);
        vary(rng, &mut options.set, SetScore::ALL);
        vary(rng, &mut options.bag_points, &[0, -1, -10]);
        vary(rng, &mut options.bag_limit, &[None, None, Some(3), Some(5), Some(20)]);
        vary(rng, &mut options.bag_penalty, &[0, 50, 200]);
        vary(rng, &mut options.bags_carry, &[true, false]);
        vary(rng, &mut options.zero_bid, ZeroBid::ALL);
        vary(rng, &mut options.nil_value, &[20, 50, 50, 150, 250]);
        vary(rng, &mut options.blind_nil_value, &[100, 400]);
        vary(rng, &mut options.nil_pass, &[1, 1, 2, 2, 3, 4]);
        vary(rng, &mut options.blind_nil_pass, &[1, 2, 4]);
        vary(rng, &mut options.failed_nil, FailedNil::ALL);
        vary(rng, &mut options.min_team_bid, &[2, 4, 4, 6]);
        vary(rng, &mut options.blind_bid, &[None, Some(6), Some(7)]);
        vary(rng, &mut options.sets_to_lose, &[None, Some(2), Some(3)]);
        vary(rng, &mut options.ten_for_200, &[true]);
        vary(rng, &mut options.boston, &[true]);
        vary(rng, &mut options.first_hand_bids_itself, &[true]);
        vary(rng, &mut options.bidding, Bidding::ALL);
        vary(rng, &mut options.deck, Deck::ALL);
        vary(rng, &mut options.first_lead, FirstLead::ALL);
        vary(rng, &mut options.break_spades, &[false]);
        if options.teams == Teams::Solo || options.players % 2 == 1 || options.players == 2 {
            (options.teams, options.blind_bid) = (Teams::Solo, None);
            (options.nil_pass, options.blind_nil_pass, options.min_team_bid) = (0, 0, 0);
        }
        if let Ok(rules) = Rules::new(options) {
            return rules;
        }
    }
}

//! What the presets are called, and which one a set of rules belongs to.

use spades_rules::{Preset, Rules};

use crate::{Rule, signal_names};

/// The presets offered first.
pub const FEATURED: [Preset; 4] =
    [Preset::Standard, Preset::KitchenTable, Preset::Jokers, Preset::Casual];

pub fn preset_name(preset: Preset) -> &'static str {
    describe(preset).0
}

/// What sets the preset apart, in one line.
pub fn preset_line(preset: Preset) -> &'static str {
    describe(preset).1
}

fn describe(preset: Preset) -> (&'static str, &'static str) {
    match preset {
        Preset::Standard => ("Standard", "Partners, Nil and bags."),
        Preset::Casual => ("Casual", "A set scores 0; bags don’t carry."),
        Preset::Short => ("Short", "Standard, but only to 200."),
        Preset::Tournament => ("Tournament", "Blind Nil only when behind, with a pass."),
        Preset::Jokers => ("Jokers", "Jokers and deuces high; no Nil."),
        Preset::KitchenTable => ("Kitchen table", "Jokers, team bids and blind six."),
        Preset::Mirror => ("Mirror", "Bid the number of spades you hold."),
        Preset::Whiz => ("Whiz", "Bid your number of spades, or Nil."),
        Preset::Suicide => ("Suicide", "One partner bids Nil, the other 4 or more."),
        Preset::TwoPlayer => ("Two players", "Draw your hand: keep or discard."),
        Preset::ThreePlayer => ("Three players", "17 cards each, no partners."),
        Preset::Solo => ("Solo", "Four players, no partners."),
        Preset::FivePlayer => ("Five players", "10 cards each, no partners."),
        Preset::SixPlayer => ("Six players", "Three pairs, 8 cards each."),
    }
}

/// The preset that these rules are, whatever the signals and the length of the match.
pub fn family(rules: &Rules) -> Option<Preset> {
    let preset = nearest(rules);
    felt_differences(rules, preset)
        .all(|rule| rule == Rule::TARGET || rule.is_signal())
        .then_some(preset)
}

/// `Jokers`, `Jokers to 300`, `Jokers with signals` or `House rules`.
pub fn title(rules: &Rules) -> String {
    let target = rules.options().target;
    let name = match family(rules) {
        Some(preset) if preset.options().target == target => preset_name(preset).into(),
        Some(preset) => format!("{} to {target}", preset_name(preset)),
        None => "House rules".into(),
    };
    if signal_names(rules).is_some() { name + " with signals" } else { name }
}

/// The nearest preset and what differs from it: `Jokers. Boston: Off. Signals: High-low.`
pub fn summary(rules: &Rules) -> String {
    let preset = nearest(rules);
    let changes = felt_differences(rules, preset).filter(|rule| !rule.is_signal());
    let changes = changes.map(|rule| format!(" {}: {}.", rule.label, rule.state(rules)));
    let signals = signal_names(rules).map(|names| format!(" Signals: {names}."));
    format!("{}.{}", preset_name(preset), changes.chain(signals).collect::<String>())
}

/// The first preset with the fewest differences.
pub(crate) fn nearest(rules: &Rules) -> Preset {
    let presets = Preset::ALL.iter().copied();
    presets
        .min_by_key(|&preset| felt_differences(rules, preset).count())
        .unwrap_or(Preset::Standard)
}

pub(crate) fn differences(rules: &Rules, preset: Preset) -> impl Iterator<Item = &'static Rule> {
    let preset = preset.rules();
    Rule::ALL.iter().filter(move |rule| rule.value(rules) != rule.value(&preset))
}

/// Those that make a difference to the game. The picker hides the rest.
fn felt_differences(rules: &Rules, preset: Preset) -> impl Iterator<Item = &'static Rule> {
    differences(rules, preset).filter(|rule| rule.idle(rules).is_none())
}

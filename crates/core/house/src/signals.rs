//! Partnership signals, which go with any preset and leave it the same preset.

use spades_rules::Rules;

use crate::Rule;

/// `rules` with the signals of `from` in place of its own.
pub fn with_signals_of(rules: &Rules, from: &Rules) -> Rules {
    let mut options = *rules.options();
    for signal in Rule::SIGNALS {
        (signal.set)(&mut options, signal.value(from));
    }
    Rules::new(options).expect("a signal clashes with nothing")
}

pub fn without_signals(rules: &Rules) -> Rules {
    with_signals_of(rules, &Rules::default())
}

/// The signals in force, if there are any: `High-low, Big five`.
pub fn signal_names(rules: &Rules) -> Option<String> {
    let in_force = |signal: &&Rule| signal.value(rules) == 1 && signal.idle(rules).is_none();
    let names: Vec<_> = Rule::SIGNALS.iter().filter(in_force).map(|signal| signal.label).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

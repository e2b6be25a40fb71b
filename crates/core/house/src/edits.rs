//! A run of changes in which trying a value and going back leaves no trace.

use spades_rules::Rules;

use crate::{Blocked, Rule, presets::nearest};

/// Remembers which options gave way to which.
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<Edit>);

#[derive(Clone, Debug)]
struct Edit {
    rule: &'static Rule,
    before: Rules,
    /// The options that moved with it, and that the player has not set since.
    moved: Vec<&'static Rule>,
}

impl Edits {
    /// As [`Rule::change`], but what gave way to this option's last value first comes back.
    pub fn change(
        &mut self,
        rule: &'static Rule,
        rules: &Rules,
        value: i32,
    ) -> Result<(Rules, Vec<String>), Blocked> {
        let last = self.0.iter().find(|edit| edit.rule == rule);
        let before = last.and_then(|edit| edit.taken_back(rules)).unwrap_or(*rules);
        let earlier = Edit::likely(rule, &before, value).filter(|_| value != rule.value(&before));
        let freed = earlier.and_then(|edit| edit.taken_back(&before)).unwrap_or(before);
        let (changed, _) = rule.change(&freed, value)?;
        self.0.retain(|edit| edit.rule != rule);
        self.0.iter_mut().for_each(|edit| edit.moved.retain(|&moved| moved != rule));
        let moved = rule.others_moved(&before, &changed).collect();
        self.0.push(Edit { rule, before, moved });
        Ok((changed, rule.notes(rules, &changed)))
    }
}

impl Edit {
    /// For an option that was set on an earlier visit: as if from the preset that `value` leads back to.
    fn likely(rule: &'static Rule, rules: &Rules, value: i32) -> Option<Edit> {
        let before = nearest(&rule.change(rules, value).ok()?.0).rules();
        let (after, _) = rule.change(&before, rule.value(rules)).ok()?;
        let is_as_moved = |each: &&Rule| each.value(rules) == each.value(&after);
        Some(Edit {
            rule,
            before,
            moved: rule.others_moved(&before, &after).filter(is_as_moved).collect(),
        })
    }

    /// The rules without this change, unless later changes forbid that.
    fn taken_back(&self, rules: &Rules) -> Option<Rules> {
        let mut options = *rules.options();
        for each in self.moved.iter().chain([&self.rule]) {
            (each.set)(&mut options, each.value(&self.before));
        }
        Rules::new(options).ok()
    }
}

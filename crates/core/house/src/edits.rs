//! A run of changes in which trying a value and going back leaves no trace.

use spades_rules::Rules;

use crate::{Blocked, Rule};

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
        let before = self.without(rule, rules).unwrap_or(*rules);
        let (changed, _) = rule.change(&before, value)?;
        self.0.retain(|edit| edit.rule != rule);
        self.0.iter_mut().for_each(|edit| edit.moved.retain(|&moved| moved != rule));
        let moved = rule.others_moved(&before, &changed).collect();
        self.0.push(Edit { rule, before, moved });
        Ok((changed, rule.notes(rules, &changed)))
    }

    /// The rules with this option's last change taken back, unless later changes forbid that.
    fn without(&self, rule: &Rule, rules: &Rules) -> Option<Rules> {
        let edit = self.0.iter().find(|edit| edit.rule == rule)?;
        let mut options = *rules.options();
        for each in edit.moved.iter().chain([&edit.rule]) {
            (each.set)(&mut options, each.value(&edit.before));
        }
        Rules::new(options).ok()
    }
}

//! Every side meets every other once.

use super::Tables;

/// By the circle method. With an odd number, each sits out once.
pub fn round_robin(entrants: usize) -> Vec<Tables> {
    if entrants < 2 {
        return Vec::new();
    }
    // With an even number, the last stays outside the circle.
    let circle = (entrants - 1) | 1;
    let round = |turn: usize| {
        let outside = (circle < entrants).then(|| vec![turn, circle]);
        let across = |step| vec![(turn + step) % circle, (turn + circle - step) % circle];
        outside.into_iter().chain((1..=circle / 2).map(across)).collect()
    };
    (0..circle).map(round).collect()
}

/// The next round of the circle, or once the field has changed, the best use of those still `due` to meet.
pub(crate) fn next_pairs(due: &[Vec<bool>]) -> Tables {
    let plan = round_robin(due.len());
    let is_due = |pair: &Vec<usize>| due[pair[0]][pair[1]];
    if let Some(whole) = plan.iter().find(|round| round.iter().all(is_due)) {
        return whole.clone();
    }
    let left = Vec::from_iter(due.iter().map(|row| row.iter().filter(|&&due| due).count()));
    let fill = |mut round: Tables| {
        round.retain(is_due);
        let kept = round.len();
        let mut idle = Vec::from_iter((0..due.len()).filter(|&it| left[it] > 0));
        idle.retain(|it| round.iter().all(|pair| !pair.contains(it)));
        idle.sort_by_key(|&it| left[it]);
        while let Some(one) = idle.pop() {
            if let Some(at) = idle.iter().rposition(|&other| due[one][other]) {
                round.push(vec![one, idle.remove(at)]);
            }
        }
        // Whoever has the most games left sets the length of the night.
        let worth: usize = round.iter().flatten().map(|&it| left[it] * left[it]).sum();
        ((worth, kept), round)
    };
    plan.into_iter().rev().map(fill).max_by_key(|it| it.0).map(|it| it.1).unwrap_or_default()
}

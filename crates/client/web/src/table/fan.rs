//! Where each card sits in the hand: in one row, and in the two rows of an upright phone.

/// Up to this many cards fit one row of the narrowest screen.
const ONE_ROW: usize = 6;

/// How many of the cards dealt go in the back row. It ends at a change of suit if the rows then
/// stay nearly even. `suits` has each card's suit, in the order shown.
pub(super) fn back_row<S: PartialEq>(suits: &[S]) -> usize {
    let half = suits.len().div_ceil(2);
    [half, suits.len() / 2, half + 1, (suits.len() / 2).saturating_sub(1)]
        .into_iter()
        .find(|&at| (1..suits.len()).contains(&at) && suits[at - 1] != suits[at])
        .unwrap_or(half)
}

/// The CSS variables that place card `index` of `count`, the first `back` being in the back row.
pub(super) fn place(index: usize, count: usize, back: usize) -> String {
    let (row, front, row_index, row_count) = if count <= ONE_ROW || back == 0 || back == count {
        ("0.5", 1, index, count)
    } else if index < back {
        ("0", 0, index, back)
    } else {
        ("1", 1, index - back, count - back)
    };
    format!(
        "--i:{index};--n:{count};--row:{row};--front:{front};--row-i:{row_index};--row-n:{row_count}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_part_between_suits_when_that_keeps_them_even() {
        assert_eq!(back_row(b"SSSHHHCCCCDDD"), 6);
        assert_eq!(back_row(b"SSSSHHHHCCCDD"), 8);
        assert_eq!(back_row(b"SSHHHHHHHHHCD"), 7);
        assert_eq!(back_row(b""), 0);
    }
}

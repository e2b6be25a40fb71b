//! Where each card sits in the hand: in one row, and in the two rows of an upright phone.

/// Up to this many cards fit one row of the narrowest screen.
const ONE_ROW: usize = 6;
/// Rows up to this long are roomy enough that the suits keep their order.
const ROOMY_ROW: usize = 8;
/// In a longer row, a card of the narrowest screen would show less than its corner.
const LONGEST_ROW: usize = 10;

/// Whether each card goes in the front row. `suits` has each card's suit, in the order shown.
/// A suit is split only if whole suits cannot make two rows that fit.
pub(super) fn in_front<S: PartialEq>(suits: &[S]) -> Vec<bool> {
    let lengths: Vec<usize> = suits.chunk_by(PartialEq::eq).map(<[S]>::len).collect();
    // Each bit of `choice` sends a suit to the front. The first suit stays at the back.
    let rows = |choice: usize| -> Vec<bool> {
        let cards = |(suit, &length)| vec![(choice << 1) >> suit & 1 == 1; length];
        lengths.iter().enumerate().flat_map(cards).collect()
    };
    (0..1 << lengths.len().saturating_sub(1))
        .map(rows)
        .filter(|front| longest_row(front) <= LONGEST_ROW)
        .min_by_key(|front| {
            let longest = longest_row(front);
            (longest.max(ROOMY_ROW), !front.is_sorted(), longest)
        })
        .unwrap_or_else(|| halves(suits.len()))
}

/// Two even rows of `count` cards.
pub(super) fn halves(count: usize) -> Vec<bool> {
    (0..count).map(|index| index >= count.div_ceil(2)).collect()
}

fn longest_row(front: &[bool]) -> usize {
    let count = front.iter().filter(|&&each| each).count();
    count.max(front.len() - count)
}

/// The CSS variables that place card `index`. `front` says of each card held which row it is in.
pub(super) fn place(index: usize, front: &[bool]) -> String {
    let count = front.len();
    let in_row = |cards: &[bool]| cards.iter().filter(|&&each| each == front[index]).count();
    let (row, row_index, row_count) = if count <= ONE_ROW || in_row(front) == count {
        ("0.5", index, count)
    } else {
        (if front[index] { "1" } else { "0" }, in_row(&front[..index]), in_row(front))
    };
    let front = u8::from(row != "0");
    format!(
        "--i:{index};--n:{count};--row:{row};--front:{front};--row-i:{row_index};--row-n:{row_count}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The back row, a slash, and the front row.
    fn rows(suits: &str) -> String {
        let front = in_front(suits.as_bytes());
        let row = |wanted| suits.chars().zip(&front).filter(move |card| *card.1 == wanted);
        let [back, front] =
            [false, true].map(|each| String::from_iter(row(each).map(|card| card.0)));
        format!("{back}/{front}")
    }

    #[test]
    fn rows_part_at_the_most_even_change_of_suit() {
        assert_eq!(rows("SSSHHHCCCCDDD"), "SSSHHH/CCCCDDD");
        assert_eq!(rows("SSSSHHHHCCCDD"), "SSSSHHHH/CCCDD");
        assert_eq!(rows(""), "/");
    }

    #[test]
    fn a_long_suit_in_the_middle_gets_a_row_to_itself() {
        assert_eq!(rows("SSHHHHHHHHHCD"), "SSCD/HHHHHHHHH");
    }

    #[test]
    fn a_suit_is_split_only_if_no_two_rows_of_whole_suits_fit() {
        for shape in 0..14_usize.pow(4) {
            let lengths = [0, 1, 2, 3].map(|suit| shape / 14_usize.pow(suit) % 14);
            let count: usize = lengths.iter().sum();
            if count > 18 {
                continue;
            }
            let suits: Vec<usize> = (0..4).flat_map(|suit| vec![suit; lengths[suit]]).collect();
            let front = in_front(&suits);
            let split =
                (1..count).any(|at| suits[at - 1] == suits[at] && front[at - 1] != front[at]);
            let avoidable = (0..16).any(|row: usize| {
                let cards = suits.iter().filter(|&&suit| row >> suit & 1 == 1).count();
                cards.max(count - cards) <= LONGEST_ROW
            });
            assert_eq!(split, !avoidable, "{lengths:?}");
            assert!(longest_row(&front) <= LONGEST_ROW, "{lengths:?}");
        }
    }

    #[test]
    fn a_card_is_placed_among_those_of_its_own_row() {
        let front = [false, true, true, true, true, false, false];
        assert_eq!(place(5, &front), "--i:5;--n:7;--row:0;--front:0;--row-i:1;--row-n:3");
        assert_eq!(place(5, &front[..6]), "--i:5;--n:6;--row:0.5;--front:1;--row-i:5;--row-n:6");
    }
}

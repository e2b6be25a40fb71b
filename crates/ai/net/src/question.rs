//! A decision as the network sees it, and the network's answer.

use spades_rules::Cards;

use crate::layers::{Layers, OUTPUT_SCALE, Product, TRAITS_A_CHOICE, WIDTHS};

const MOST_FEATURES: usize = 128;
/// Nil, and 0 to 18 tricks.
const MOST_CHOICES: usize = 20;
/// The points that one unit of the network's output stands for.
pub const POINTS_PER_OUTPUT: f32 = 10.0;

/// A block of inputs of which one is set, named by a few small numbers.
#[derive(Clone, Copy)]
pub(crate) struct Block<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Block<N> {
    pub(crate) const fn new(start: usize, sizes: [usize; N]) -> Self {
        Block { start, sizes }
    }

    pub(crate) const fn end(self) -> usize {
        let (mut size, mut axis) = (1, 0);
        while axis < N {
            size *= self.sizes[axis];
            axis += 1;
        }
        self.start + size
    }

    /// A number too large for its axis counts as the largest.
    #[inline(always)]
    pub(crate) fn at(self, place: [usize; N]) -> usize {
        let mut index = 0;
        for (place, size) in place.into_iter().zip(self.sizes) {
            index = index * size + place.min(size - 1);
        }
        self.start + index
    }
}

/// Lays blocks end to end, and names their total size.
macro_rules! blocks {
    ($total:ident: $($rest:tt)*) => { blocks!(@ $total, 0; $($rest)*); };
    (@ $total:ident, $start:expr;) => { const $total: usize = $start; };
    (@ $total:ident, $start:expr; $(#[$doc:meta])* $name:ident $sizes:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: $crate::question::Block<{ $sizes.len() }> =
            $crate::question::Block::new($start, $sizes);
        blocks!(@ $total, $name.end(); $($rest)*);
    };
}
pub(crate) use blocks;

/// The inputs that are set, and the choices. A choice's traits are added to the last hidden layer,
/// and it is then rated by the sum of four outputs.
#[derive(Clone, Debug)]
pub struct Question<T> {
    features: [u16; MOST_FEATURES],
    feature_count: usize,
    choices: [T; MOST_CHOICES],
    traits: [[u16; TRAITS_A_CHOICE]; MOST_CHOICES],
    heads: [[u8; 4]; MOST_CHOICES],
    choice_count: usize,
}

impl<T: Copy> Question<T> {
    #[inline(always)]
    pub(crate) fn empty(filler: T) -> Self {
        Question {
            features: [0; MOST_FEATURES],
            feature_count: 0,
            choices: [filler; MOST_CHOICES],
            traits: [[0; TRAITS_A_CHOICE]; MOST_CHOICES],
            heads: [[0; 4]; MOST_CHOICES],
            choice_count: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        (self.feature_count, self.choice_count) = (0, 0);
    }

    #[inline(always)]
    pub(crate) fn set<const N: usize>(&mut self, block: Block<N>, place: [usize; N]) {
        self.set_if(true, block, place);
    }

    #[inline(always)]
    pub(crate) fn set_if<const N: usize>(&mut self, on: bool, block: Block<N>, place: [usize; N]) {
        self.features[self.feature_count % MOST_FEATURES] = block.at(place) as u16;
        self.feature_count += usize::from(on);
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, choice: T, traits: [usize; TRAITS_A_CHOICE], heads: [usize; 4]) {
        self.choices[self.choice_count] = choice;
        self.traits[self.choice_count] = traits.map(|row| row as u16);
        self.heads[self.choice_count] = heads.map(|head| head as u8);
        self.choice_count += 1;
    }

    #[inline(always)]
    pub fn features(&self) -> &[u16] {
        &self.features[..self.feature_count]
    }

    #[inline(always)]
    pub fn choices(&self) -> &[T] {
        &self.choices[..self.choice_count]
    }

    /// For each choice, the outputs that add up to its rating.
    #[inline(always)]
    pub fn heads(&self) -> &[[u8; 4]] {
        &self.heads[..self.choice_count]
    }

    /// For each choice, the rows that describe it.
    #[inline(always)]
    pub fn traits(&self) -> &[[u16; TRAITS_A_CHOICE]] {
        &self.traits[..self.choice_count]
    }

    #[inline(always)]
    pub(crate) fn rate(
        &self,
        simd: impl Product,
        layers: &Layers,
        third: &[i16; WIDTHS[2]],
    ) -> Ratings<T> {
        let mut values = [0; MOST_CHOICES];
        for ((value, traits), heads) in values.iter_mut().zip(self.traits()).zip(self.heads()) {
            *value = layers.rate(simd, third, traits, heads);
        }
        Ratings { choices: self.choices, values, count: self.choice_count }
    }
}

/// What the network thinks of each choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ratings<T> {
    choices: [T; MOST_CHOICES],
    values: [i32; MOST_CHOICES],
    count: usize,
}

impl<T: Copy> Ratings<T> {
    /// The first of the best.
    #[inline(always)]
    pub fn best(&self) -> T {
        let (mut best, mut most) = (0, i32::MIN);
        for (index, &value) in self.values[..self.count].iter().enumerate() {
            best = std::hint::select_unpredictable(value > most, index, best);
            most = most.max(value);
        }
        self.choices[best]
    }

    /// Each choice, with the points it is expected to cost against the best.
    #[inline]
    pub fn costs(&self) -> impl Iterator<Item = (T, f32)> + Clone {
        let values = &self.values[..self.count];
        let most = values.iter().copied().max().unwrap_or(0);
        let cost = move |&value| (most - value) as f32 * (POINTS_PER_OUTPUT / OUTPUT_SCALE);
        self.choices.iter().copied().zip(values.iter().map(cost))
    }
}

#[inline(always)]
pub(crate) fn count(cards: Cards) -> usize {
    cards.len().into()
}

#[inline(always)]
pub(crate) fn floored(number: i32) -> usize {
    number.max(0) as usize
}

//! One network's weights in eight bits, and the pass through them.

/// The widths of the three hidden layers and of the output.
pub const WIDTHS: [usize; 4] = [256, 64, 128, 128];
/// How many rows describe a choice.
pub const TRAITS_A_CHOICE: usize = 8;
/// How many evaluations are made side by side.
pub(crate) const TOGETHER: usize = 8;
const WEIGHT_BITS: u32 = 7;
const WEIGHT_SCALE: f32 = (1 << WEIGHT_BITS) as f32;
const ACTIVATION_BITS: u32 = 5;
const ACTIVATION_SCALE: f32 = (1 << ACTIVATION_BITS) as f32;
pub(crate) const OUTPUT_SCALE: f32 = WEIGHT_SCALE * ACTIVATION_SCALE;
/// The largest weight that eight bits hold.
pub const WEIGHT_LIMIT: f32 = 127.0 / WEIGHT_SCALE;
/// Activations are clipped to this. At seven bits, a pair of products cannot overflow sixteen.
pub const ACTIVATION_LIMIT: f32 = 127.0 / ACTIVATION_SCALE;

/// A network as it is trained. Each matrix has a row for each of its inputs.
#[derive(Clone, Debug)]
pub struct Floats {
    /// The third may go on with a row for each trait. Without those, traits count for nothing.
    pub weights: [Vec<f32>; 4],
    /// The output has no bias.
    pub biases: [Vec<f32>; 3],
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Aligned<T>(pub(crate) T);

/// For each output, the weights of four inputs in a row: the order that dot-product instructions read.
pub(crate) type Quad<const OUT: usize> = Aligned<[[i8; 4]; OUT]>;

/// A network ready to run.
#[derive(Clone)]
pub struct Layers {
    rows: Vec<Aligned<[i8; WIDTHS[0]]>>,
    first_bias: [i16; WIDTHS[0]],
    second: Dense<{ WIDTHS[1] }>,
    third: Dense<{ WIDTHS[2] }>,
    traits: Vec<Aligned<[i8; WIDTHS[2]]>>,
    /// For each output, its weights.
    heads: Vec<Aligned<[i8; WIDTHS[2]]>>,
    /// The weights as they are stored: each matrix in bytes, each bias in two, then the traits.
    stored: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Dense<const OUT: usize> {
    pub(crate) quads: Vec<Quad<OUT>>,
    pub(crate) bias: Aligned<[i32; OUT]>,
}

/// The steps that need instructions of their own on each machine.
pub(crate) trait Product: Copy {
    /// The bias plus the weights times `input`, whose values are at most 127.
    fn product<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<OUT>,
        input: &[u8; IN],
    ) -> [i32; OUT];

    /// `start` plus those rows of the table.
    #[inline(always)]
    fn sum_rows<const N: usize>(
        self,
        start: &[i16; N],
        table: &[Aligned<[i8; N]>],
        rows: &[impl Copy + Into<usize>],
    ) -> Aligned<[i16; N]> {
        let mut sums = *start;
        for &row in rows {
            for (sum, &weight) in sums.iter_mut().zip(&table[row.into()].0) {
                *sum = sum.wrapping_add(weight.into());
            }
        }
        Aligned(sums)
    }

    #[inline(always)]
    fn dot(self, a: &[i16; WIDTHS[2]], b: &[i16; WIDTHS[2]]) -> i32 {
        a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
    }
}

impl Layers {
    /// The multiplications in one pass through the dense layers.
    pub const PRODUCTS: usize = WIDTHS[0] * WIDTHS[1] + WIDTHS[1] * WIDTHS[2];

    /// Rounds trained weights.
    ///
    /// # Panics
    /// If the sizes are not those of [`WIDTHS`].
    pub fn quantise(floats: &Floats) -> Layers {
        let weight =
            |&weight: &f32| (weight * WEIGHT_SCALE).round().clamp(-127.0, 127.0) as i8 as u8;
        let bias = |&bias: &f32| ((bias * WEIGHT_SCALE).round() as i16).to_le_bytes();
        let [rows, second, third, output] = &floats.weights;
        let (third, traits) = third.split_at(WIDTHS[1] * WIDTHS[2]);
        let mut stored = Vec::new();
        for matrix in [rows, second, third, output] {
            stored.extend(matrix.iter().map(weight));
        }
        stored.extend(floats.biases.iter().flatten().flat_map(bias));
        stored.extend(traits.iter().map(weight));
        let inputs = rows.len() / WIDTHS[0];
        assert_eq!(stored.len(), Layers::stored_size(inputs, traits.len() / WIDTHS[2]));
        Layers::from_stored(stored, inputs)
    }

    /// The weights that round to these, for training to go on from.
    pub fn floats(&self) -> Floats {
        let ([rows, second, third, output, traits], biases) = split(&self.stored, self.rows.len());
        let weights =
            |bytes: &[u8]| bytes.iter().map(|&it| f32::from(it as i8) / WEIGHT_SCALE).collect();
        let mut biases = biases.into_iter().map(|bias| f32::from(bias) / WEIGHT_SCALE);
        Floats {
            weights: [rows, second, &[third, traits].concat(), output].map(weights),
            biases: [0, 1, 2].map(|layer| biases.by_ref().take(WIDTHS[layer]).collect()),
        }
    }

    pub(crate) const fn stored_size(inputs: usize, traits: usize) -> usize {
        let biases = WIDTHS[0] + WIDTHS[1] + WIDTHS[2];
        inputs * WIDTHS[0] + Layers::PRODUCTS + (WIDTHS[3] + traits) * WIDTHS[2] + 2 * biases
    }

    pub(crate) fn stored(&self) -> &[u8] {
        &self.stored
    }

    /// `None` unless it has that many inputs, and that many traits or none.
    pub(crate) fn sized(mut self, inputs: usize, traits: usize) -> Option<Layers> {
        let fits = self.rows.len() == inputs && [0, traits].contains(&self.traits.len());
        self.traits.resize(traits, Aligned([0; _]));
        self.stored.resize(Layers::stored_size(inputs, traits), 0);
        fits.then_some(self)
    }

    pub(crate) fn from_stored(stored: Vec<u8>, inputs: usize) -> Layers {
        let ([rows, second, third, output, traits], biases) = split(&stored, inputs);
        let head =
            |head| Aligned(std::array::from_fn(|unit| output[unit * WIDTHS[3] + head] as i8));
        Layers {
            rows: signed_rows(rows),
            first_bias: std::array::from_fn(|unit| biases[unit]),
            second: Dense::new(second, &biases[WIDTHS[0]..]),
            third: Dense::new(third, &biases[WIDTHS[0] + WIDTHS[1]..]),
            traits: signed_rows(traits),
            heads: (0..WIDTHS[3]).map(head).collect(),
            stored,
        }
    }

    /// The last hidden layer's sums, before any choice's traits.
    #[inline(always)]
    pub(crate) fn forward(&self, simd: impl Product, features: &[u16]) -> [i16; WIDTHS[2]] {
        self.dense(simd, &self.first(simd, features))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn first(&self, simd: impl Product, features: &[u16]) -> [u8; WIDTHS[0]] {
        let sums = simd.sum_rows(&self.first_bias, &self.rows, features);
        let mut first = [0; WIDTHS[0]];
        for (unit, &sum) in first.iter_mut().zip(&sums.0) {
            *unit = clip(sum) as u8;
        }
        first
    }

    /// A layer at a time, for up to [`TOGETHER`] inputs.
    #[inline(always)]
    pub(crate) fn dense_each(
        &self,
        simd: impl Product,
        firsts: &[[u8; WIDTHS[0]]],
        thirds: &mut [[i16; WIDTHS[2]]],
    ) {
        let mut seconds = [[0; WIDTHS[1]]; TOGETHER];
        for (second, first) in seconds.iter_mut().zip(firsts) {
            *second = activate(&simd.product(&self.second, first));
        }
        for (third, second) in thirds.iter_mut().zip(&seconds[..firsts.len()]) {
            *third = narrow(&simd.product(&self.third, second));
        }
    }

    #[inline(always)]
    pub(crate) fn dense(&self, simd: impl Product, first: &[u8; WIDTHS[0]]) -> [i16; WIDTHS[2]] {
        let second = activate(&simd.product(&self.second, first));
        narrow(&simd.product(&self.third, &second))
    }

    /// One choice's rating.
    #[inline(always)]
    pub(crate) fn rate(
        &self,
        simd: impl Product,
        third: &[i16; WIDTHS[2]],
        traits: &[u16; TRAITS_A_CHOICE],
        heads: &[u8; 4],
    ) -> i32 {
        let mut units = simd.sum_rows(third, &self.traits, traits);
        for unit in &mut units.0 {
            *unit = clip(*unit);
        }
        simd.dot(&units.0, &simd.sum_rows(&[0; _], &self.heads, heads).0)
    }
}

/// The four matrices and the traits, and the biases.
fn split(stored: &[u8], inputs: usize) -> ([&[u8]; 5], Vec<i16>) {
    let (rows, rest) = stored.split_at(inputs * WIDTHS[0]);
    let (second, rest) = rest.split_at(WIDTHS[0] * WIDTHS[1]);
    let (third, rest) = rest.split_at(WIDTHS[1] * WIDTHS[2]);
    let (output, rest) = rest.split_at(WIDTHS[2] * WIDTHS[3]);
    let (biases, traits) = rest.split_at(2 * (WIDTHS[0] + WIDTHS[1] + WIDTHS[2]));
    let biases = biases.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
    ([rows, second, third, output, traits], biases.collect())
}

fn signed_rows<const N: usize>(bytes: &[u8]) -> Vec<Aligned<[i8; N]>> {
    bytes.as_chunks().0.iter().map(|row| Aligned(row.map(u8::cast_signed))).collect()
}

/// The activation of a sum of weights.
#[inline(always)]
fn clip(sum: i16) -> i16 {
    const SHIFT: u32 = WEIGHT_BITS - ACTIVATION_BITS;
    (sum.wrapping_add(1 << (SHIFT - 1)) >> SHIFT).clamp(0, 127)
}

/// Sums of products, on the scale of weights. [`WIDTHS`] keeps them within sixteen bits.
#[inline(always)]
fn narrow<const N: usize>(sums: &[i32; N]) -> [i16; N] {
    let mut narrow = [0; N];
    for (narrow, sum) in narrow.iter_mut().zip(sums) {
        *narrow = (sum.wrapping_add(1 << (ACTIVATION_BITS - 1)) >> ACTIVATION_BITS) as i16;
    }
    narrow
}

#[inline(always)]
fn activate<const N: usize>(sums: &[i32; N]) -> [u8; N] {
    let mut units = [0; N];
    for (unit, sum) in units.iter_mut().zip(sums) {
        *unit = (sum.wrapping_add(1 << (WEIGHT_BITS - 1)) >> WEIGHT_BITS).clamp(0, 127) as u8;
    }
    units
}

impl<const OUT: usize> Dense<OUT> {
    fn new(matrix: &[u8], biases: &[i16]) -> Self {
        let quad = |rows: &[u8]| {
            Aligned(std::array::from_fn(|out| {
                std::array::from_fn(|row| rows[row * OUT + out] as i8)
            }))
        };
        Dense {
            quads: matrix.chunks(4 * OUT).map(quad).collect(),
            bias: Aligned(std::array::from_fn(|out| i32::from(biases[out]) << ACTIVATION_BITS)),
        }
    }
}

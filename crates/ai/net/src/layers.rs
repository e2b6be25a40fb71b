//! One network's weights in eight bits, and the pass through them.

/// The widths of the three hidden layers and of the output.
pub const WIDTHS: [usize; 4] = [128, 128, 64, 128];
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
    output: Dense<{ WIDTHS[3] }>,
    /// The weights as they are stored: each matrix in bytes, then each bias in two.
    stored: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Dense<const OUT: usize> {
    pub(crate) quads: Vec<Quad<OUT>>,
    pub(crate) bias: Aligned<[i32; OUT]>,
}

/// The one step that needs instructions of its own on each machine.
pub(crate) trait Product: Copy {
    /// The bias plus the weights times `input`, whose values are at most 127.
    fn product<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<OUT>,
        input: &[u8; IN],
    ) -> [i32; OUT];
}

impl Layers {
    /// The multiplications in one pass, all in the dense layers.
    pub const PRODUCTS: usize =
        WIDTHS[0] * WIDTHS[1] + WIDTHS[1] * WIDTHS[2] + WIDTHS[2] * WIDTHS[3];

    /// Rounds trained weights.
    ///
    /// # Panics
    /// If the sizes are not those of [`WIDTHS`].
    pub fn quantise(floats: &Floats) -> Layers {
        let weight =
            |&weight: &f32| (weight * WEIGHT_SCALE).round().clamp(-127.0, 127.0) as i8 as u8;
        let bias = |&bias: &f32| ((bias * WEIGHT_SCALE).round() as i16).to_le_bytes();
        let weights = floats.weights.iter().flatten().map(weight);
        let stored: Vec<u8> =
            weights.chain(floats.biases.iter().flatten().flat_map(bias)).collect();
        assert_eq!(stored.len(), Layers::stored_size(floats.weights[0].len() / WIDTHS[0]));
        Layers::from_stored(&stored)
    }

    pub(crate) const fn stored_size(inputs: usize) -> usize {
        inputs * WIDTHS[0] + Layers::PRODUCTS + 2 * (WIDTHS[0] + WIDTHS[1] + WIDTHS[2])
    }

    pub(crate) fn stored(&self) -> &[u8] {
        &self.stored
    }

    pub(crate) fn from_stored(stored: &[u8]) -> Layers {
        let (rows, rest) = stored.split_at(stored.len() - Layers::stored_size(0));
        let (second, rest) = rest.split_at(WIDTHS[0] * WIDTHS[1]);
        let (third, rest) = rest.split_at(WIDTHS[1] * WIDTHS[2]);
        let (output, biases) = rest.split_at(WIDTHS[2] * WIDTHS[3]);
        let biases: Vec<i16> =
            biases.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        Layers {
            rows: rows.as_chunks().0.iter().map(|row| Aligned(row.map(u8::cast_signed))).collect(),
            first_bias: std::array::from_fn(|unit| biases[unit]),
            second: Dense::new(second, &biases[WIDTHS[0]..]),
            third: Dense::new(third, &biases[WIDTHS[0] + WIDTHS[1]..]),
            output: Dense::new(output, &[0; WIDTHS[3]]),
            stored: stored.to_vec(),
        }
    }

    #[inline(always)]
    pub(crate) fn forward(&self, simd: impl Product, features: &[u16]) -> [i32; WIDTHS[3]] {
        self.dense(simd, &self.first(features))
    }

    /// Written so that the compiler vectorises it with whatever instructions its caller enables.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn first(&self, features: &[u16]) -> [u8; WIDTHS[0]] {
        const SHIFT: u32 = WEIGHT_BITS - ACTIVATION_BITS;
        let mut sums = self.first_bias;
        for &feature in features {
            for (sum, &weight) in sums.iter_mut().zip(&self.rows[usize::from(feature)].0) {
                *sum = sum.wrapping_add(weight.into());
            }
        }
        let mut first = [0; WIDTHS[0]];
        for (unit, sum) in first.iter_mut().zip(sums) {
            *unit = (sum.wrapping_add(1 << (SHIFT - 1)) >> SHIFT).clamp(0, 127) as u8;
        }
        first
    }

    /// A layer at a time, for up to [`TOGETHER`] inputs.
    #[inline(always)]
    pub(crate) fn dense_each(
        &self,
        simd: impl Product,
        firsts: &[[u8; WIDTHS[0]]],
        outputs: &mut [[i32; WIDTHS[3]]],
    ) {
        let (mut seconds, mut thirds) = ([[0; WIDTHS[1]]; TOGETHER], [[0; WIDTHS[2]]; TOGETHER]);
        for (second, first) in seconds.iter_mut().zip(firsts) {
            *second = activate(&simd.product(&self.second, first));
        }
        for (third, second) in thirds.iter_mut().zip(&seconds[..firsts.len()]) {
            *third = activate(&simd.product(&self.third, second));
        }
        for (output, third) in outputs.iter_mut().zip(&thirds[..firsts.len()]) {
            *output = simd.product(&self.output, third);
        }
    }

    #[inline(always)]
    pub(crate) fn dense(&self, simd: impl Product, first: &[u8; WIDTHS[0]]) -> [i32; WIDTHS[3]] {
        let second = activate(&simd.product(&self.second, first));
        let third = activate(&simd.product(&self.third, &second));
        simd.product(&self.output, &third)
    }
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

//! The instruction sets that inference can run on.
// Vector instructions can be reached only through `unsafe`.
#![allow(unsafe_code)]

/// [`Product::sum_rows`] from two instructions: widen a vector of bytes, and add sixteen-bit lanes.
/// Left to itself, the compiler keeps some of the sums in memory.
#[cfg(any(target_arch = "x86_64", target_arch = "wasm32"))]
macro_rules! sum_rows {
    ($vector:ty, $widen:expr, $add:expr) => {
        #[inline(always)]
        fn sum_rows<const N: usize>(
            self,
            start: &[i16; N],
            table: &[Aligned<[i8; N]>],
            rows: &[impl Copy + Into<usize>],
        ) -> Aligned<[i16; N]> {
            const LANES: usize = size_of::<$vector>() / 2;
            const { assert!(N.is_multiple_of(128)) };
            let (vectors, mut out) = ((N / LANES).min(8), Aligned([0; N]));
            for first in (0..N).step_by(vectors * LANES) {
                // SAFETY: `self` exists, so the instructions do. Each access is to `LANES` numbers
                // from a multiple of `LANES` below `N`.
                unsafe {
                    let at = |index: usize| first + index % vectors * LANES;
                    let mut sums: [$vector; 8] = std::array::from_fn(|index| {
                        start.as_ptr().add(at(index)).cast::<$vector>().read_unaligned()
                    });
                    for &row in rows {
                        let row = table[row.into()].0.as_ptr();
                        for index in 0..vectors {
                            sums[index] = $add(sums[index], $widen(row.add(at(index))));
                        }
                    }
                    for index in 0..vectors {
                        out.0.as_mut_ptr().add(at(index)).cast::<$vector>().write(sums[index]);
                    }
                }
            }
            out
        }
    };
}

#[cfg(target_arch = "aarch64")]
#[path = "neon.rs"]
mod built_in;
#[cfg(target_arch = "wasm32")]
#[path = "wasm.rs"]
mod built_in;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::layers::{Dense, Product};

/// An instruction set that this machine has. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Portable,
    /// Instructions that the target always has.
    #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
    BuiltIn,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Vnni(x86::Vnni),
}

/// Work to be compiled once for each instruction set. `run` must be `#[inline(always)]`.
pub(crate) trait Job {
    type Output;
    fn run(self, simd: impl Product) -> Self::Output;
}

impl Kernel {
    /// From the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Kernel> {
        let sets = [
            Some(Set::Portable),
            #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
            Some(Set::BuiltIn),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Vnni::detect().map(Set::Vnni),
        ];
        sets.into_iter().flatten().map(Kernel)
    }

    pub fn fastest() -> Kernel {
        Kernel::available().last().unwrap_or(Kernel(Set::Portable))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Set::Portable => "portable",
            #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
            Set::BuiltIn => built_in::NAME,
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Set::Vnni(_) => "AVX-512 VNNI",
        }
    }

    /// Runs the kernel's multiplying instructions on registers alone, to find the machine's peak.
    /// Returns how many products that made: none, for a kernel without such a test.
    pub fn spin(self) -> u64 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(simd) => simd.spin(),
            #[cfg(target_arch = "x86_64")]
            Set::Vnni(simd) => simd.spin(),
            _ => 0,
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Set::Portable => job.run(Portable),
            #[cfg(target_arch = "aarch64")]
            Set::BuiltIn => job.run(built_in::Vectors),
            #[cfg(target_arch = "wasm32")]
            Set::BuiltIn => built_in::run(job),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Set::Vnni(simd) => simd.run(job),
        }
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Product for Portable {
    fn product<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<OUT>,
        input: &[u8; IN],
    ) -> [i32; OUT] {
        let mut sums = layer.bias.0;
        for (quad, four) in layer.quads.iter().zip(input.as_chunks::<4>().0) {
            for (sum, weights) in sums.iter_mut().zip(&quad.0) {
                for (&weight, &value) in weights.iter().zip(four) {
                    *sum += i32::from(weight) * i32::from(value);
                }
            }
        }
        sums
    }
}

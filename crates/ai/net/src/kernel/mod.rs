//! The instruction sets that inference can run on.
// Vector instructions can be reached only through `unsafe`.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
#[path = "neon.rs"]
mod built_in;
#[cfg(target_feature = "simd128")]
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
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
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
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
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
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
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
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Set::BuiltIn => job.run(built_in::Vectors),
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

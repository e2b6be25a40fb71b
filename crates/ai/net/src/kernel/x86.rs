//! AVX2 and AVX-512. A value of either type exists only once its instructions have been detected.

use std::arch::asm;
use std::arch::x86_64::*;

use super::Job;
use crate::layers::{Aligned, Dense, Product};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vnni(());

macro_rules! instruction_set {
    ($name:ident: $($feature:tt),+) => {
        impl $name {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some($name(()))
            }

            #[inline]
            pub(super) fn run<J: Job>(self, job: J) -> J::Output {
                $(#[target_feature(enable = $feature)])+
                fn enabled<J: Job>(simd: $name, job: J) -> J::Output {
                    job.run(simd)
                }
                // SAFETY: `self` exists, so these features were detected.
                unsafe { enabled(self, job) }
            }
        }
    };
}

instruction_set!(Avx2: "avx2", "popcnt", "bmi1", "bmi2", "lzcnt");
instruction_set!(Vnni: "avx512vnni", "avx512bw", "avx512vl", "popcnt", "bmi1", "bmi2", "lzcnt");

/// A spin repeats twelve independent sums this often. It is assembly so that none is optimised away.
const SPINS: u64 = 50_000;

macro_rules! spin {
    ($($step:literal),+) => {
        asm!(
            "2:",
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11",
            $($step,)+
            ".endr",
            "dec rcx",
            "jnz 2b",
            "vzeroupper",
            inout("rcx") SPINS => _,
            clobber_abi("sysv64"),
            options(nomem, nostack),
        )
    };
}

impl Avx2 {
    pub(super) fn spin(self) -> u64 {
        // SAFETY: AVX2 was detected, and only registers declared as clobbered are touched.
        unsafe {
            spin!(
                "vpmaddubsw ymm12, ymm14, ymm15",
                "vpmaddwd ymm12, ymm12, ymm13",
                "vpaddd ymm\\n, ymm\\n, ymm12"
            );
        }
        SPINS * 12 * 32
    }
}

impl Vnni {
    pub(super) fn spin(self) -> u64 {
        // SAFETY: VNNI was detected, and only registers declared as clobbered are touched.
        unsafe { spin!("vpdpbusd zmm\\n, zmm14, zmm15") };
        SPINS * 12 * 64
    }
}

/// # Safety
/// AVX2 must be there, and `bytes` aligned and 16 long.
#[inline(always)]
unsafe fn widen_16(bytes: *const i8) -> __m256i {
    // SAFETY: the caller's promise.
    unsafe { _mm256_cvtepi8_epi16(_mm_load_si128(bytes.cast())) }
}

/// # Safety
/// AVX-512 must be there, and `bytes` aligned and 32 long.
#[inline(always)]
unsafe fn widen_32(bytes: *const i8) -> __m512i {
    // SAFETY: the caller's promise.
    unsafe { _mm512_cvtepi8_epi16(_mm256_load_si256(bytes.cast())) }
}

impl Product for Avx2 {
    sum_rows!(__m256i, widen_16, _mm256_add_epi16);

    #[inline(always)]
    fn product<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<OUT>,
        input: &[u8; IN],
    ) -> [i32; OUT] {
        const { assert!(OUT.is_multiple_of(64)) };
        let mut out = [0; OUT];
        for start in (0..OUT).step_by(64) {
            // SAFETY: AVX2 was detected, and each access is to 8 of the 64 outputs from `start`.
            unsafe {
                let ones = _mm256_set1_epi16(1);
                let mut sums: [__m256i; 8] =
                    layer.bias.0.as_ptr().add(start).cast::<[__m256i; 8]>().read();
                for (quad, &four) in layer.quads[..IN / 4].iter().zip(input.as_chunks().0) {
                    let four = _mm256_set1_epi32(i32::from_le_bytes(four));
                    for (index, sum) in sums.iter_mut().enumerate() {
                        let weights =
                            _mm256_load_si256(quad.0.as_ptr().add(start + 8 * index).cast());
                        let pairs = _mm256_maddubs_epi16(four, weights);
                        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, ones));
                    }
                }
                out.as_mut_ptr().add(start).cast::<[__m256i; 8]>().write_unaligned(sums);
            }
        }
        out
    }
}

impl Product for Vnni {
    sum_rows!(__m512i, widen_32, _mm512_add_epi16);

    #[inline(always)]
    fn product<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<OUT>,
        input: &[u8; IN],
    ) -> [i32; OUT] {
        const { assert!((OUT == 64 || OUT == 128) && IN.is_multiple_of(8)) };
        // Eight sums hide the instruction's latency, so a narrow layer takes two quads at a time.
        let (vectors, together) = (OUT / 16, 128 / OUT);
        let (quads, fours) = (&layer.quads[..IN / 4], input.as_chunks().0);
        let mut out = [0; OUT];
        // SAFETY: VNNI was detected, and each access is to one of the `OUT / 16` aligned vectors.
        unsafe {
            let mut sums = [_mm512_setzero_si512(); 8];
            for step in 0..IN / 4 / together {
                for (index, sum) in sums.iter_mut().enumerate() {
                    let row = step * together + index / vectors;
                    let four = _mm512_set1_epi32(i32::from_le_bytes(fours[row]));
                    let weights = quads[row].0.as_ptr().add(index % vectors * 16);
                    *sum = _mm512_dpbusd_epi32(*sum, four, _mm512_load_si512(weights.cast()));
                }
            }
            for index in 0..vectors {
                let mut sum = _mm512_load_si512(layer.bias.0.as_ptr().add(index * 16).cast());
                for part in 0..together {
                    sum = _mm512_add_epi32(sum, sums[part * vectors + index]);
                }
                _mm512_storeu_si512(out.as_mut_ptr().add(index * 16).cast(), sum);
            }
        }
        out
    }
}

//! WebAssembly's simd128. It is switched on here and not for the whole build, so that only a module
//! that runs the network needs it.

use std::arch::wasm32::*;

use super::Job;
use crate::layers::{Aligned, Dense, Product, WIDTHS};

#[derive(Clone, Copy)]
pub(super) struct Vectors;

pub(super) const NAME: &str = "simd128";

#[target_feature(enable = "simd128")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Vectors)
}

impl Product for Vectors {
    sum_rows!(v128, i16x8_load_extend_i8x8, i16x8_add);

    #[inline(always)]
    fn dot(self, a: &[i16; WIDTHS[2]], b: &[i16; WIDTHS[2]]) -> i32 {
        let mut sums = i32x4_splat(0);
        for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
            // SAFETY: each is sixteen bytes long.
            let [a, b] = [a, b].map(|eight| unsafe { v128_load(eight.as_ptr().cast()) });
            sums = i32x4_add(sums, i32x4_dot_i16x8(a, b));
        }
        let halves = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
        i32x4_extract_lane::<0>(halves).wrapping_add(i32x4_extract_lane::<1>(halves))
    }

    // One copy keeps the download small.
    #[inline(never)]
    #[target_feature(enable = "simd128")]
    fn product<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<OUT>,
        input: &[u8; IN],
    ) -> [i32; OUT] {
        const { assert!(OUT.is_multiple_of(16) && IN <= 256) };
        // There is no eight-bit dot product, so the work is in sixteen, and zeros are worth skipping.
        let mut live = [(0, i32x4_splat(0)); 64];
        let mut count = 0;
        for (row, &four) in input.as_chunks().0.iter().enumerate() {
            let four = u32::from_le_bytes(four);
            live[count % 64] = (row, u16x8_extend_low_u8x16(u32x4_splat(four)));
            count += usize::from(four != 0);
        }
        let mut out = layer.bias.0;
        for (block, out) in out.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            // Each vector holds two half-sums for each of two outputs.
            let mut halves = [i32x4_splat(0); 8];
            for &(row, four) in &live[..count] {
                let weights = &layer.quads[row].0.as_chunks::<16>().0[block];
                for (sum, two) in halves.iter_mut().zip(weights.as_chunks::<2>().0) {
                    // SAFETY: `two` is eight bytes long.
                    let weights = unsafe { i16x8_load_extend_i8x8(two.as_ptr().cast()) };
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(weights, four));
                }
            }
            for (out, &[low, high]) in
                out.as_chunks_mut::<4>().0.iter_mut().zip(halves.as_chunks().0)
            {
                let sums = i32x4_add(
                    i32x4_shuffle::<0, 2, 4, 6>(low, high),
                    i32x4_shuffle::<1, 3, 5, 7>(low, high),
                );
                let place = out.as_mut_ptr().cast();
                // SAFETY: `out` is sixteen bytes long.
                unsafe { v128_store(place, i32x4_add(v128_load(place), sums)) };
            }
        }
        out
    }
}

//! NEON, which every 64-bit Arm processor has.

use std::arch::aarch64::*;

use crate::layers::{Dense, Product};

#[derive(Clone, Copy)]
pub(super) struct Vectors;

pub(super) const NAME: &str = "NEON";

impl Product for Vectors {
    #[inline(always)]
    fn product<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<OUT>,
        input: &[u8; IN],
    ) -> [i32; OUT] {
        const { assert!(OUT.is_multiple_of(32) && IN.is_multiple_of(8)) };
        let mut out = layer.bias.0;
        for start in (0..OUT).step_by(32) {
            // SAFETY: NEON is enabled for the target, and each access is within the 32 outputs from `start`.
            unsafe {
                // Each vector holds two half-sums for each of two outputs.
                let mut halves = [vdupq_n_s32(0); 16];
                let fours = input.as_chunks::<4>().0.as_chunks::<2>().0;
                for (quads, fours) in layer.quads.as_chunks::<2>().0.iter().zip(fours) {
                    let [x, y] = fours
                        .map(|four| vreinterpretq_s8_u32(vdupq_n_u32(u32::from_le_bytes(four))));
                    for (index, [low, high]) in halves.as_chunks_mut().0.iter_mut().enumerate() {
                        let a = vld1q_s8(quads[0].0.as_ptr().add(start + 4 * index).cast());
                        let b = vld1q_s8(quads[1].0.as_ptr().add(start + 4 * index).cast());
                        let first = vmull_s8(vget_low_s8(a), vget_low_s8(x));
                        *low = vpadalq_s16(*low, vmlal_s8(first, vget_low_s8(b), vget_low_s8(y)));
                        *high = vpadalq_s16(*high, vmlal_high_s8(vmull_high_s8(a, x), b, y));
                    }
                }
                for (index, &[low, high]) in halves.as_chunks().0.iter().enumerate() {
                    let place = out.as_mut_ptr().add(start + 4 * index);
                    vst1q_s32(place, vaddq_s32(vld1q_s32(place), vpaddq_s32(low, high)));
                }
            }
        }
        out
    }
}

//! Two steps that candle lacks in a form fast enough for so small a network.

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, CustomOp2, Layout, Result, Shape, Tensor, bail};
use spades_net::ACTIVATION_LIMIT;

/// For each list of row numbers, the sum of those rows of a table.
pub(crate) struct SumRows(pub(crate) Arc<Lists>);

/// The gradient of [`SumRows`] for a table with that many rows.
struct SpreadRows<'a>(&'a Lists, usize);

#[derive(Clone, Default)]
pub(crate) struct Lists {
    rows: Vec<u16>,
    ends: Vec<usize>,
}

impl Lists {
    pub(crate) fn push(&mut self, rows: &[u16]) {
        self.rows.extend(rows);
        self.ends.push(self.rows.len());
    }

    fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.rows[start..end])
    }
}

const WIDTH: usize = spades_net::WIDTHS[0];

impl CustomOp1 for SumRows {
    fn name(&self) -> &'static str {
        "sum-rows"
    }

    fn cpu_fwd(&self, table: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let table = floats(table, layout)?.as_chunks::<WIDTH>().0;
        let sum = |list: &[u16]| {
            let mut sum = [0.0; WIDTH];
            list.iter().for_each(|&row| add(&mut sum, &table[usize::from(row)]));
            sum
        };
        let sums: Vec<_> = self.0.iter().map(sum).collect();
        Ok((CpuStorage::F32(sums.into_flattened()), (self.0.ends.len(), WIDTH).into()))
    }

    fn bwd(&self, table: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        gradient.apply_op1_no_bwd(&SpreadRows(&self.0, table.dim(0)?)).map(Some)
    }
}

impl CustomOp1 for SpreadRows<'_> {
    fn name(&self) -> &'static str {
        "spread-rows"
    }

    fn cpu_fwd(&self, gradient: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let mut table = vec![[0.0; WIDTH]; self.1];
        for (list, &gradient) in self.0.iter().zip(floats(gradient, layout)?.as_chunks::<WIDTH>().0)
        {
            list.iter().for_each(|&row| add(&mut table[usize::from(row)], &gradient));
        }
        Ok((CpuStorage::F32(table.into_flattened()), (self.1, WIDTH).into()))
    }
}

/// Adds a bias to each row, and clips to the range of an activation.
pub(crate) struct Activate;

/// The gradient of [`Activate`], from its result.
struct Unclipped;

impl CustomOp2 for Activate {
    fn name(&self) -> &'static str {
        "activate"
    }

    fn cpu_fwd(
        &self,
        sums: &CpuStorage,
        layout: &Layout,
        bias: &CpuStorage,
        bias_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let (sums, bias) = (floats(sums, layout)?, floats(bias, bias_layout)?);
        let mut units = Vec::with_capacity(sums.len());
        for row in sums.chunks(bias.len()) {
            units.extend(
                row.iter().zip(bias).map(|(sum, bias)| (sum + bias).clamp(0.0, ACTIVATION_LIMIT)),
            );
        }
        Ok((CpuStorage::F32(units), layout.shape().clone()))
    }

    fn bwd(
        &self,
        _: &Tensor,
        _: &Tensor,
        units: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>)> {
        let gradient = gradient.apply_op2_no_bwd(units, &Unclipped)?;
        let ones = Tensor::ones((1, gradient.dim(0)?), gradient.dtype(), gradient.device())?;
        let bias = ones.matmul(&gradient)?.squeeze(0)?;
        Ok((Some(gradient), Some(bias)))
    }
}

impl CustomOp2 for Unclipped {
    fn name(&self) -> &'static str {
        "unclipped"
    }

    fn cpu_fwd(
        &self,
        gradient: &CpuStorage,
        layout: &Layout,
        units: &CpuStorage,
        units_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let pairs = floats(gradient, layout)?.iter().zip(floats(units, units_layout)?);
        let passed =
            pairs.map(
                |(&gradient, &unit)| {
                    if (unit > 0.0) & (unit < ACTIVATION_LIMIT) { gradient } else { 0.0 }
                },
            );
        Ok((CpuStorage::F32(passed.collect()), layout.shape().clone()))
    }
}

fn floats<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<&'a [f32]> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("the tensor has gaps") };
    Ok(&storage.as_slice()?[start..end])
}

#[inline]
fn add(sum: &mut [f32; WIDTH], row: &[f32; WIDTH]) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
}

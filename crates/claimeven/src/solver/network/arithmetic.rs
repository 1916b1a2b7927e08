//! The sums on a layer's units, in a fixed order. They are always inlined, to take on their caller's instruction set.

use super::{Units, WIDTH};

#[inline(always)]
pub fn dot(weights: &Units, units: &Units) -> f32 {
    let mut sums = [0.0; 8];
    for unit in 0..WIDTH {
        sums[unit % 8] += units[unit] * weights[unit];
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// `sums` plus each of `inputs` times its row.
#[inline(always)]
pub fn layer(mut sums: Units, inputs: &[f32], rows: &[Units]) -> Units {
    for (input, row) in inputs.iter().zip(rows) {
        for unit in 0..WIDTH {
            sums[unit] += input * row[unit];
        }
    }
    sums
}

#[inline(always)]
pub fn plus(mut sums: Units, row: &Units) -> Units {
    for unit in 0..WIDTH {
        sums[unit] += row[unit];
    }
    sums
}

#[inline(always)]
pub fn rectified(mut units: Units) -> Units {
    for unit in &mut units {
        *unit = greater(*unit, 0.0);
    }
    units
}

/// One instruction, where `f32::max` takes three to deal with NaN.
#[inline(always)]
pub fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline(always)]
pub fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

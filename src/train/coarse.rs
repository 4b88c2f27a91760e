//! Rounds what is published, so that one more visitor seldom changes it.

/// A count, in steps of about its own sampling error: 4, 6.25, 9, 12.25, 16 and so on.
pub fn count(count: f32) -> f32 {
    let root = (2.0 * count.sqrt()).round().max(1.0) / 2.0;
    if count > 0.0 { root * root } else { 0.0 }
}

/// A weight, on a fixed ladder with `rungs` to each doubling.
pub fn weight(weight: f32, rungs: f32) -> f32 {
    libm::exp2f((rungs * libm::log2f(weight.abs())).round() / rungs).copysign(weight)
}

use wide::f32x4;

/// The dot product of two vectors of one length, four lanes at a time.
///
/// The SIMD is explicit because the engine is compiled for size, which turns vectorising off. It also
/// fixes the order of the additions, so every platform gives the same sum.
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks(), right.as_chunks());
    let mut sums = f32x4::ZERO;
    for (&a, &b) in left.iter().zip(right) {
        sums += f32x4::from_array(a) * f32x4::from_array(b);
    }
    let rest = left_rest.iter().zip(right_rest).map(|(a, b)| a * b);
    sums.to_array().into_iter().chain(rest).sum()
}

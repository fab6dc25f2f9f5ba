//! When a batch of heights can be solved in 64-bit arithmetic, several times faster than in 128.

/// The most heights in one batch.
pub(crate) const BATCH: usize = 1 << 12;

/// Narrow heights lie in `-2^BITS..2^BITS`, so a batch of their differences sums to under 2^62.
const BITS: u32 = 49;

/// Zero exactly when `height` is narrow. Combining these with `|` vectorises; `all` does not.
pub(crate) fn excess(height: i64) -> u64 {
    height.wrapping_add(1 << BITS) as u64 >> (BITS + 1)
}

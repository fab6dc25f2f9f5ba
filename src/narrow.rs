//! When a batch of heights can be solved in 64-bit arithmetic, several times faster than in 128.

/// The most heights in one batch.
pub(crate) const BATCH: usize = 1 << 12;

/// Narrow heights lie in `-2^BITS..2^BITS`, so a batch of their differences sums to under 2^62.
const BITS: u32 = 49;

/// Evidence that heights are narrow, gathered in a way that vectorises. Unless `SIGNED`, they
/// must not be negative either.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bits<const SIGNED: bool>(u64);

impl<const SIGNED: bool> Bits<SIGNED> {
    pub(crate) fn with(self, height: i64) -> Self {
        Self(self.0 | height.wrapping_add(i64::from(SIGNED) << BITS) as u64)
    }

    pub(crate) fn are_narrow(self) -> bool {
        self.0 >> (BITS + u32::from(SIGNED)) == 0
    }
}

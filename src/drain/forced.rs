//! What each peak forces, by a monotone stack from each end. Serves rows and surveys alike.

use std::ops::Sub;

/// Columns to be drained.
pub(crate) trait Ground {
    fn len(&self) -> usize;
    fn height(&self, column: usize) -> i128;
    /// What it costs to lower this column by 1.
    fn width(&self, column: usize) -> i128;
    /// How far the bed must fall between this column and the first.
    fn tilt(&self, column: usize) -> i128;
}

/// The cost of draining `ground` with each column in turn as the peak.
pub(crate) fn costs(ground: &impl Ground) -> Vec<i128> {
    let mut costs = vec![0; ground.len()];
    add_side(ground, 0..ground.len(), -1, &mut costs);
    add_side(ground, (0..ground.len()).rev(), 1, &mut costs);
    costs
}

/// Walks in from one outlet, adding to each column the cost of making the bed climb to it.
/// Taking the tilt out of the heights turns "climbs by the slope" into "never falls".
fn add_side(
    ground: &impl Ground,
    walk: impl Iterator<Item = usize>,
    sign: i128,
    costs: &mut [i128],
) {
    let mut terraces: Vec<(i128, i128)> = Vec::new();
    let mut cost = 0;
    for column in walk {
        let level = ground.height(column) + sign * ground.tilt(column);
        let mut width = ground.width(column);
        while let Some((higher, span)) = terraces.pop_if(|terrace| terrace.0 >= level) {
            cost += (higher - level) * span;
            width += span;
        }
        terraces.push((level, width));
        costs[column] += cost;
    }
}

/// The leftmost least cost.
pub(crate) fn cheapest(costs: &[i128]) -> Option<usize> {
    (0..costs.len()).min_by_key(|&column| costs[column])
}

/// Lowers `bed` until it falls away from `peak`, by at least `fall(i)` between columns i and i + 1.
pub(crate) fn carve<T>(bed: &mut [T], peak: usize, fall: impl Fn(usize) -> T)
where
    T: Copy + Ord + Sub<Output = T>,
{
    for column in (0..peak).rev() {
        bed[column] = bed[column].min(bed[column + 1] - fall(column));
    }
    for column in peak + 1..bed.len() {
        bed[column] = bed[column].min(bed[column - 1] - fall(column - 1));
    }
}

//! Each gap between neighbours must be closed, and the flat row that is left brought to 0.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let heights: Vec<i64> = text.split_whitespace().skip(1).map(|h| h.parse().unwrap()).collect();
    let gaps = || heights.windows(2).map(|pair| pair[1] - pair[0]);
    let flat = heights[0] + gaps().filter(|&gap| gap < 0).sum::<i64>();
    println!("{}", gaps().map(i64::abs).sum::<i64>() + flat.abs());
}

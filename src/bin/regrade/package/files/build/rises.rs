//! A rise of k needs k ranges to start there, and that many are enough.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let heights: Vec<i64> = text.split_whitespace().skip(1).map(|h| h.parse().unwrap()).collect();
    let rises: i64 = heights.windows(2).map(|pair| (pair[1] - pair[0]).max(0)).sum();
    println!("{}", heights[0] + rises);
}

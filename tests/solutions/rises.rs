//! A right solution to build.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let heights = text.split_whitespace().skip(1).map(|token| token.parse::<i64>().unwrap());
    let (moves, _) =
        heights.fold((0, 0), |(moves, before), height| (moves + (height - before).max(0), height));
    print!("\n {moves} \r\n");
    eprintln!("debugging is no fault");
}

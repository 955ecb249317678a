// The program of samples/rust.pb.gz: `rustc -O -g`, recorded by `serac -F 199`.
use std::collections::HashMap;
use std::fmt;

struct Item {
    name: String,
    price: u64,
}

impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.name, self.price)
    }
}

trait Score {
    fn score(&self) -> u64;
}

impl Score for str {
    #[inline(never)]
    fn score(&self) -> u64 {
        let mut sum = 7;
        for byte in self.bytes() {
            sum = (sum * 31 + u64::from(byte)) % 1_000_003;
        }
        sum
    }
}

#[inline(never)]
fn stock(count: u64) -> Vec<Item> {
    let item = |i| Item {
        name: format!("item-{}", i * 7919 % 10007),
        price: i % 97,
    };
    (0..count).map(item).collect()
}

#[inline(never)]
fn tally(items: &[Item]) -> usize {
    let mut counts: HashMap<String, u64> = HashMap::new();
    for item in items {
        *counts.entry(item.to_string()).or_default() += 1;
    }
    counts.len()
}

#[inline(never)]
fn rank(items: &mut [Item]) {
    items.sort_by_key(|item| item.name.score());
}

fn main() {
    let worker = std::thread::spawn(|| {
        for _ in 0..60 {
            let mut items = stock(20_000);
            assert!(tally(&items) > 0);
            rank(&mut items);
        }
    });
    worker.join().unwrap();
}

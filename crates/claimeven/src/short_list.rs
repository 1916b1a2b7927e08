//! Stable sorts for lists as short as a position's moves.
//!
//! The standard library sorts these by insertion too. But each of its calls also compiles to 7 KB of code for long lists,
//! which every visitor of the site would have to download.

/// Sorts by a `key` that is cheap to work out.
pub fn sort_by_key<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        let (mut at, own) = (next, key(&items[next]));
        while at > 0 && key(&items[at - 1]) > own {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// Sorts by a `key` that is worked out once for each item, in their order.
pub fn sort_by_cached_key<T: Copy, K: PartialOrd + Copy>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    let mut keyed: Vec<_> = items.iter().map(|item| (key(item), *item)).collect();
    sort_by_key(&mut keyed, |&(key, _)| key);
    for (place, (_, item)) in items.iter_mut().zip(keyed) {
        *place = item;
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    #[test]
    fn both_sort_as_the_standard_library_does() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for length in 0..100 {
            let items: Vec<(u8, usize)> = (0..length).map(|place| (rng.random_range(0..8), place)).collect();
            let (mut plain, mut cached, mut expected) = (items.clone(), items.clone(), items);
            super::sort_by_key(&mut plain, |item| item.0);
            super::sort_by_cached_key(&mut cached, |item| item.0);
            expected.sort_by_key(|item| item.0);
            assert_eq!([&plain, &cached], [&expected; 2]);
        }
    }
}

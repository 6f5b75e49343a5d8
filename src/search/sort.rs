//! A stable sort for code that is compiled once for each game. The standard one is about 10 kB of code
//! for each type and comparison, which came to a tenth of the whole program.

use std::cmp::Ordering;

/// Up to this many items, the standard sort is an insertion sort too.
const SHORT: usize = 20;

#[inline]
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() <= SHORT {
        for mut at in 1..items.len() {
            while at > 0 && compare(&items[at], &items[at - 1]).is_lt() {
                items.swap(at, at - 1);
                at -= 1;
            }
        }
        return;
    }
    let mut sources = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Each cycle of the permutation is followed once.
    for start in 0..items.len() {
        let mut at = start;
        while sources[at] != start && sources[at] != at {
            let source = std::mem::replace(&mut sources[at], at);
            items.swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

#[cfg(test)]
mod tests {
    use crate::search::random::{Random, below};

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = Random::new(1);
        for count in 0..200 {
            let mut items: Vec<_> = (0..count).map(|nth| (below(random.bits(), 9), nth)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            super::sort_by_key(&mut items, |&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}

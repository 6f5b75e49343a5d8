//! Other programs put the stores elsewhere in an array, or leave them out. Such a board reads as
//! another position, so the caller is warned.

const USUAL_PITS: usize = 6;

/// What may be amiss with `counts`: south's pits and store, then north's.
pub(super) fn doubt(counts: &[u8], are_pits_stated: bool) -> Option<String> {
    let (pits, last) = (counts.len() / 2 - 1, counts.len() - 1);
    let total: usize = counts.iter().map(|&count| usize::from(count)).sum();
    let (seeds, shares_out) = (total / (2 * pits), total.is_multiple_of(2 * pits));
    // How many seeds are not where they began, if the stores are at these places.
    let disorder = |stores: [usize; 2]| -> usize {
        let at_start = |place| if stores.contains(&place) { 0 } else { seeds };
        (0..=last).map(|place| at_start(place).abs_diff(counts[place].into())).sum()
    };
    let elsewhere = [[0, pits + 1], [0, last], [0, 1], [pits, pits + 1], [last - 1, last]];
    let looks_moved = shares_out
        && elsewhere.into_iter().any(|stores| 2 * disorder(stores) < disorder([pits, last]));
    let looks_left_out = !are_pits_stated
        && (counts.iter().all(|&count| count == counts[0]) || (pits != USUAL_PITS && !shares_out));
    (looks_moved || looks_left_out).then(|| {
        format!(
            "the board was read as {pits} pits a side, with stores of {} and {}: each side's store \
             comes last, after its pits, and may not be left out",
            counts[pits], counts[last]
        )
    })
}

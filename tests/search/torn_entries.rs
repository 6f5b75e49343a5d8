//! The table's slot under every order of its threads' reads and writes, as loom explores them.

use std::sync::atomic::Ordering::Relaxed;

use loom::sync::Arc;
use loom::sync::atomic::AtomicU64;

#[path = "../../src/search/tt/slot.rs"]
mod slot;

#[test]
fn a_reader_gets_a_whole_entry_or_a_lock_that_nobody_stored() {
    const ENTRIES: [(u64, u64); 3] = [(0, 0), (0xa1 << 56, 1), (0xb2 << 56, 2)];
    static TORN: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    loom::model(|| {
        let slot = Arc::new(slot::Slot::default());
        let writers = [ENTRIES[1], ENTRIES[2]].map(|(lock, data)| {
            let slot = slot.clone();
            loom::thread::spawn(move || slot.store(lock, data))
        });
        let check = |(lock, data)| match ENTRIES.iter().find(|entry| entry.0 == lock) {
            Some(&entry) => assert_eq!(entry, (lock, data)),
            None => _ = TORN.fetch_add(1, Relaxed),
        };
        check(slot.load());
        writers.into_iter().for_each(|writer| writer.join().unwrap());
        check(slot.load());
    });
    assert!(TORN.load(Relaxed) > 0, "no order of events tore an entry, so nothing was tested");
}

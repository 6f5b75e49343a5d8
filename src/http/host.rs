//! What the machine or the container allows: its memory, and its open files.

use std::path::Path;

/// The least of the machine's memory and the limits of this process's cgroup and all above it (v2 or
/// v1). `root` is `/`, except in tests.
pub(super) fn memory_limit(root: &Path) -> Option<usize> {
    let read = |path: &Path| std::fs::read_to_string(root.join(path)).unwrap_or_default();
    let memberships = read("proc/self/cgroup".as_ref());
    let limit_in = |(controller, mount, file): (&str, &str, &str)| {
        let own = memberships.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == controller).then_some(path)
        });
        let limit = |group| read(&Path::new(mount).join(group).join(file)).trim().parse().ok();
        Path::new(own.unwrap_or_default()).ancestors().filter_map(limit).min()
    };
    let cgroups = [
        ("", "sys/fs/cgroup", "memory.max"),
        ("memory", "sys/fs/cgroup/memory", "memory.limit_in_bytes"),
    ];
    let machine = read("proc/meminfo".as_ref())
        .strip_prefix("MemTotal:")
        .and_then(|rest| rest.split_whitespace().next()?.parse::<usize>().ok()?.checked_mul(1024));
    cgroups.into_iter().filter_map(limit_in).chain(machine).min()
}

/// How many of the `wanted` connections may be open at once, after raising the limit on open files
/// as far as is needed and allowed.
pub(super) fn connections_allowed(wanted: usize) -> usize {
    /// For the listener, the runtime, the log and Redis.
    const OWN_FILES: u64 = 32;
    let limit = rlimit::increase_nofile_limit(wanted as u64 + OWN_FILES).unwrap_or(u64::MAX);
    wanted.min(limit.saturating_sub(OWN_FILES).max(2).try_into().unwrap_or(usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_of_any_cgroup_above_the_process_counts() {
        let v2 = [
            ("proc/self/cgroup", "0::/slice/unit\n"),
            ("sys/fs/cgroup/slice/memory.max", "5000\n"),
            ("sys/fs/cgroup/slice/unit/memory.max", "max\n"),
            ("sys/fs/cgroup/other/memory.max", "1\n"),
        ];
        // In a container, the mount may begin below the group that the process is said to be in.
        let v1 = [
            ("proc/self/cgroup", "5:cpu:/x\n4:blkio,memory:/docker/id\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"),
        ];
        for (files, expected) in [(&v2[..], 5000), (&v1, 7000), (&[], 9 << 10)] {
            let root =
                std::env::temp_dir().join(format!("minimaxd-{}-{expected}", std::process::id()));
            for (path, text) in files.iter().chain(&[("proc/meminfo", "MemTotal:  9 kB\n")]) {
                std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
                std::fs::write(root.join(path), text).unwrap();
            }
            assert_eq!(memory_limit(&root), Some(expected));
            std::fs::remove_dir_all(root).unwrap();
        }
    }
}

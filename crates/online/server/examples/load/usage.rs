//! A process's memory and CPU time. They are read from `/proc`, and are 0 without it.

use std::fs;
use std::time::Duration;

fn read(pid: u32, file: &str) -> String {
    fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default()
}

pub(crate) fn peak_mb(pid: u32) -> f64 {
    let status = read(pid, "status");
    let kibibytes = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    });
    kibibytes.unwrap_or(0.0) * 1024.0 / 1e6
}

/// The fields that follow its name.
fn stat(pid: u32) -> Vec<u64> {
    let stat = read(pid, "stat");
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.map(|field| field.parse().unwrap_or(0)).collect()
}

/// User and system time, with that of its children that have ended.
pub(crate) fn cpu(pid: u32) -> Duration {
    // Linux counts in hundredths of a second.
    Duration::from_millis(10 * stat(pid).iter().skip(11).take(4).sum::<u64>())
}

pub(crate) fn cpu_with_children(pid: u32) -> Duration {
    let all = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = all.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(|&each| each == pid || stat(each).get(1) == Some(&pid.into())).map(cpu).sum()
}

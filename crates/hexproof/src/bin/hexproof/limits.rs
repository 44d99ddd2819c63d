//! Reading the values of `--threads`, `--time-limit` and `--memory`.

use std::num::NonZeroUsize;
use std::time::Duration;

use hexproof_solver::{LEAST_MEMORY, MOST_THREADS, useful_threads};

pub fn all_cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// How many threads to start for `--threads`.
pub fn threads_or_all(asked: Option<NonZeroUsize>) -> NonZeroUsize {
    asked.map_or_else(all_cores, useful_threads)
}

pub fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST_THREADS);
    threads.ok_or_else(|| format!("expected a whole number from 1 to {MOST_THREADS}"))
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, as in 30 or 0.5")
}

pub fn parse_memory(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size, as in 512M or 4G";
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let power = match text[number.len()..].to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(EXPECTED),
    };
    let bytes = number.trim().parse::<f64>().map_err(|_| EXPECTED)? * 1024f64.powi(power);
    if bytes < LEAST_MEMORY as f64 {
        return Err("the least is 16K; give a unit, as in 512M or 4G");
    }
    Ok(bytes as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_takes_units_and_fractions() {
        assert_eq!(parse_memory("512M"), Ok(512 << 20));
        assert_eq!(parse_memory("1.5gb"), Ok(3 << 29));
        assert_eq!(parse_memory("64 KiB"), Ok(64 << 10));
        assert_eq!(parse_memory("16384"), Ok(16 << 10));
        for bad in ["", "M", "512", "-1G", "0", "4X", "nan", "inf", "1,5G"] {
            assert!(parse_memory(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn seconds_and_threads_stay_in_range() {
        assert_eq!(parse_seconds("0.25"), Ok(Duration::from_millis(250)));
        for bad in ["-1", "nan", "inf", "1e99", "soon"] {
            assert!(parse_seconds(bad).is_err(), "{bad}");
        }
        assert_eq!(parse_threads("1024").map(NonZeroUsize::get), Ok(1024));
        for bad in ["0", "1025", "-1", "two"] {
            assert!(parse_threads(bad).is_err(), "{bad}");
        }
    }
}

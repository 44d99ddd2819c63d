//! A release build embeds the pages, so a new page must rebuild it. Other builds read them from disk.

fn main() {
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if is_release { "pages" } else { "build.rs" });
}

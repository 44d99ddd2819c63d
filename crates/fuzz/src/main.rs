//! `reader` is the one target of cargo-fuzz, and `READER` names which reader it feeds.
//!
//! Built plainly, `reader DIR` writes each reader's seeds into `DIR/NAME`.

#![cfg_attr(fuzzing, no_main)]

use hexproof_fuzz::READERS;

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = std::env::var("READER").expect("READER is set");
    let reader = READERS.iter().find(|reader| reader.name == name).expect("READER names a reader");
    (reader.feed)(bytes);
});

#[cfg(not(fuzzing))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let corpus = std::path::PathBuf::from(std::env::args_os().nth(1).ok_or("usage: reader DIR")?);
    for reader in READERS {
        let folder = corpus.join(reader.name);
        std::fs::create_dir_all(&folder)?;
        for (number, seed) in (reader.seeds)().iter().enumerate() {
            std::fs::write(folder.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}

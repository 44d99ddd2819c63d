//! Runs the Python tests on the package as it was just built. `tools/try_wheel.sh` uses a real wheel.

#[cfg(target_os = "linux")]
#[test]
fn the_python_tests_pass() {
    let home = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let site = tempfile::tempdir().unwrap();
    let package = site.path().join("hexproof");
    std::fs::create_dir(&package).unwrap();
    for entry in std::fs::read_dir(home.join("python/hexproof")).unwrap().map(Result::unwrap) {
        if entry.path().extension().is_some_and(|extension| extension == "py") {
            std::fs::copy(entry.path(), package.join(entry.file_name())).unwrap();
        }
    }
    let library = std::env::current_exe().unwrap().with_file_name("libhexproof_python.so");
    std::fs::copy(library, package.join("_native.abi3.so")).unwrap();

    let run = std::process::Command::new("python3")
        .args(["-B", "-m", "unittest", "discover", "-s"])
        .arg(home.join("tests"))
        .current_dir(&site)
        .env("PYTHONPATH", site.path())
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success() && !report.contains("Ran 0 tests"), "{report}");
}

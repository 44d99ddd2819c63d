//! `serve`. The browser tests and the server's own cover what it serves.

use crate::harness::run;

#[test]
fn a_port_in_use_and_too_little_memory_are_explained() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    run(&format!("serve --no-open --port {port}"))
        .assert_fails(2, &[&format!("port {port} is in use"), "--port 0"]);
    run("serve --no-open --port 0 --memory 127M").assert_fails(2, &["--memory", "128M"]);
}

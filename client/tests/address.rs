//! Addresses, as people type them.

use switch_client::address::Address;

#[test]
fn addresses_get_the_usual_port() {
    for (typed, meant) in [
        ("host", "host:5252"),
        (" 10.0.0.1:7 ", "10.0.0.1:7"),
        ("::1", "[::1]:5252"),
        ("[::1]", "[::1]:5252"),
        ("[::1]:7", "[::1]:7"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
    }
    for typed in ["", ":7", "host:0", "host:70000", "host:x", "a b"] {
        assert!(typed.parse::<Address>().is_err(), "{typed}");
    }
}

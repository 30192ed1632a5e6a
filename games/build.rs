//! Tells the page's build where the games' folders are, in a workspace or a registry.

fn main() {
    let root = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-changed={root}/build.rs");
    println!("cargo::metadata=folders={root}/src");
}

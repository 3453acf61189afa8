//! Gives the Windows program its icon, version and manifest.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=../assets/package");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set("ProductName", "Viewscreen")
        .set("FileDescription", "Viewscreen")
        .set_icon("../assets/package/viewscreen.ico")
        .set_manifest(include_str!("../assets/package/viewscreen.manifest"))
        .compile()
}

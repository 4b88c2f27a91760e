//! Lists the browser runtime in `pkg/site`, so that the native binary can embed it.

use std::path::Path;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // The wasm builds make that folder, and must not depend on it.
    if env::var_os("CARGO_FEATURE_NATIVE").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=pkg/site");
    let mut entries = String::new();
    list(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("pkg/site"), "", &mut entries)
        .map_err(|error| format!("pkg/site cannot be read ({error}); run `npm run pkg`"))?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("runtime.rs"), format!("&[{entries}]"))?)
}

fn list(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let (name, path) =
            entry.map(|entry| (format!("{prefix}{}", entry.file_name().display()), entry.path()))?;
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else {
            entries.push_str(&format!("({name:?}, include_bytes!({path:?})),"));
        }
    }
    Ok(())
}

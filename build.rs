//! Lists the browser runtime and the studio in `pkg/`, so that the native binary can embed them.

use std::path::Path;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // The wasm builds make those folders, and must not depend on them.
    if env::var_os("CARGO_FEATURE_NATIVE").is_none() {
        return Ok(());
    }
    let (package, mut entries) = (Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("pkg"), String::new());
    for folder in ["site", "studio"] {
        println!("cargo::rerun-if-changed=pkg/{folder}");
        list(&package.join(folder), &format!("{folder}/"), &mut entries)
            .map_err(|error| format!("pkg/{folder} cannot be read ({error}); run `npm run pkg`"))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("package.rs"), format!("&[{entries}]"))?)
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

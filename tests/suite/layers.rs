//! Data flows one way, so each part of the crate imports only the parts before it.

use std::path::Path;

#[rustfmt::skip]
const LAYERS: &[&[&str]] = &[
    &["bytes", "words"],
    &["unicode"],
    &["error", "evidence"],
    &["config", "versioned"],
    &["policy"],
    &["sources"],
    &["checked"],
    &["tree"],
    &["check"],
    &["input", "render"],
    &["answer"],
    &["prompt", "stored", "stream"],
    &["gate"],
    &["lib", "typescript"],
];

fn layer(part: &str) -> Option<usize> {
    LAYERS.iter().position(|parts| parts.contains(&part))
}

/// The first name of each path from `crate::` in the code at `path`.
fn imports(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| imports(&entry.unwrap().path()))
            .collect();
    }
    let source = std::fs::read_to_string(path).unwrap();
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let first_name =
        |path: &str| path.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    code.flat_map(|line| line.split("crate::").skip(1).map(first_name)).collect()
}

#[test]
fn no_part_imports_one_above_or_beside_it() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let part = path.file_stem().unwrap().to_str().unwrap();
        let own = layer(part).unwrap_or_else(|| panic!("{part} is in no layer"));
        for import in imports(&path).iter().filter(|import| *import != part) {
            count += 1;
            // A name that is no part comes through the crate's root, which is above them all.
            if layer(import).unwrap_or(LAYERS.len() - 2) >= own {
                faults.push(format!("{part} imports {import}"));
            }
        }
    }
    assert!(count > 100, "only {count} imports were seen");
    assert_eq!(faults, [""; 0]);
}

//! Gives each file of the site an address that changes with its contents, so that a page of one version can never load a
//! file of another, whatever a host or a browser has cached.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::files::Files;

/// The site has no server to send these as headers.
const HEAD: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'" />
    <link rel="manifest" href="manifest.json" />
    <title>"#;

/// The whole site. The files of the `app` name each other, and so share one folder. Each file of `data` has a folder of
/// its own, and so keeps its address in every version in which it is the same.
pub fn site(mut app: Files, data: Files) -> Result<Files> {
    let everything = app.iter().chain(&data).flat_map(|(name, contents)| [name.as_bytes(), contents]);
    let version = format!("app-{}", short_hash(everything.chain([HEAD.as_bytes()])));

    let mut take = |name: &str| anyhow::Ok(String::from_utf8(app.remove(name).context(name.to_owned())?)?);
    let moved = |text: String, key: &str| text.replace(key, &format!("{key}{version}/"));
    let page = moved(moved(take("index.html")?, "href=\""), "src=\"").replacen("<title>", HEAD, 1);
    let manifest = moved(take("manifest.json")?, "\"src\": \"");
    let worker = take("service-worker.js")?;

    let mut site = Files::new();
    let mut places = BTreeMap::new();
    for (name, contents) in data {
        let path = format!("data/{}/{name}", short_hash([contents.as_slice()]));
        places.insert(name, json!({ "path": path, "integrity": integrity(&contents) }));
        site.insert(path, contents);
    }
    let list = format!("export const VERSION = {};\nexport const DATA = {};\n", json!(version), json!(places));
    app.insert("js/contents.js".to_owned(), list.into_bytes());
    site.extend(app.into_iter().map(|(name, contents)| (format!("{version}/{name}"), contents)));

    // The page travels inside the service worker, since hosts redirect and rewrite files of HTML.
    let hashes: BTreeMap<_, _> = site.iter().map(|(path, contents)| (path, integrity(contents))).collect();
    let constants = [("VERSION", json!(version)), ("PAGE", json!(page)), ("FILES", json!(hashes))];
    let constants = constants.map(|(name, value)| format!("const {name} = {value};\n")).concat();
    let top = [("index.html", page), ("manifest.json", manifest), ("service-worker.js", constants + &worker)];
    site.extend(top.map(|(name, text)| (name.to_owned(), text.into_bytes())));
    Ok(site)
}

/// Eight hexadecimal digits.
fn short_hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hash = parts.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
    hash[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The hash in the form that the `integrity` of a browser's `fetch` takes.
fn integrity(contents: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(contents)))
}

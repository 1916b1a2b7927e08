//! The npm package.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::files::{self, Files};
use crate::{Folders, engine};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The scripts that the package shares with the site.
const SHARED: [&str; 2] = ["books.js", "lane.js"];

/// Returns the packed file. What it holds stays in the folder `package` beside it.
pub fn build(folders: &Folders, flags: &[String]) -> Result<PathBuf> {
    let (web, output) = (folders.crates.join("claimeven-web"), folders.target.join("npm"));
    let mut package = as_modules(engine::build(folders, flags)?, files::read(&web.join("site/js/worker.js"))?)?;
    files::gather(&web.join("npm/src"), "", &mut package)?;
    files::gather(&web.join("npm"), "examples", &mut package)?;
    for name in SHARED {
        files::gather(&web.join("site/js"), name, &mut package)?;
    }
    files::add_licences(&folders.root, &mut package)?;
    package.insert("README.md".to_owned(), files::read(&folders.root.join("docs/javascript.md"))?);
    // It is changed as text, since the order of its `exports` matters.
    let manifest = String::from_utf8(files::read(&web.join("npm/manifest.json"))?)?.replace("{version}", VERSION);
    package.insert("package.json".to_owned(), manifest.into_bytes());

    files::replace_folder(
        &output,
        package.into_iter().map(|(name, file)| (format!("package/{name}"), file)).collect(),
    )?;
    let folder = output.join("package");
    write_types(&web, &folder)?;
    run(npm(&folder).args(["pack", "--silent", "--pack-destination"]).arg(&output))?;
    Ok(output.join(format!("claimeven-{VERSION}.tgz")))
}

/// A module for each file of `data`, and `data.js`, which lists them and holds the `worker`'s script.
fn as_modules(data: Files, worker: Vec<u8>) -> Result<Files> {
    let entry = |name: &String| format!("  {}: () => import({}),\n", json!(name), json!(format!("./data/{name}.js")));
    let (worker, entries) = (json!(String::from_utf8(worker)?), String::from_iter(data.keys().map(entry)));
    let list = format!("export const WORKER = {worker};\nexport const FILES = {{\n{entries}}};\n");
    let module = |(name, contents): (String, Vec<u8>)| {
        (format!("data/{name}.js"), format!("export default \"{}\";\n", BASE64_STANDARD.encode(contents)).into_bytes())
    };
    Ok(data.into_iter().map(module).chain([("data.js".to_owned(), list.into_bytes())]).collect())
}

/// Derives the API's types from its OpenAPI document, and the functions' from their comments.
fn write_types(web: &Path, package: &Path) -> Result<()> {
    if !web.join("node_modules/typescript").exists() {
        run(npm(web).args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]))?;
    }
    let tool = |name: &str| {
        let mut command = npm(web);
        command.args(["exec", "--no", "--", name]);
        command
    };
    let api = package.join("api.d.ts");
    run(tool("openapi-typescript").args(["openapi.json", "--default-non-nullable=false", "--output"]).arg(api))?;
    let flags =
        "--allowJs --declaration --emitDeclarationOnly --strict --skipLibCheck --target es2023 --module nodenext";
    run(tool("tsc").args(flags.split(' ')).arg(package.join("index.js")))
}

fn npm(folder: &Path) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(folder);
    command
}

/// Its output goes to standard error, since ours is the path of the result.
fn run(command: &mut Command) -> Result<()> {
    let status =
        command.stdout(std::io::stderr()).status().context("cannot start npm: the package needs Node.js 20")?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

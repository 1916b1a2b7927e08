//! The folder that the results go to, which may hold those of earlier runs.
//!
//! The report contains every table, chart and plan in full. Comparing a file with it tells whether the file is an
//! earlier result, which may be replaced, or has been made or changed by the user.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use claimeven::replace_files;
use claimeven_lab::report::{self, Run, Section};
use claimeven_lab::{Plan, Results};

use crate::output::Overwrite;

const FOREIGN: &str = "is not as this release's lab wrote it";

pub struct Folder {
    path: PathBuf,
    overwrite: Overwrite,
    /// The report's sections, those of earlier runs included.
    sections: Vec<Section>,
}

impl Folder {
    pub fn open(path: &Path, overwrite: Overwrite) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        let mut folder = Self { path: path.to_owned(), overwrite, sections: Vec::new() };
        match contents(&folder.report())?.map(|page| report::sections(&page)) {
            Some(Some(sections)) => folder.sections = sections,
            Some(None) => overwrite.confirm(&folder.report(), FOREIGN)?,
            None => {}
        }
        Ok(folder)
    }

    pub fn report(&self) -> PathBuf {
        self.path.join("report.html")
    }

    /// Fails if the results of `run` would replace a file of the user's, or results that it does not simply repeat.
    pub fn check(&self, run: &Run) -> Result<()> {
        self.check_results(run).and_then(|()| self.check_results(&unfinished(run)))
    }

    fn check_results(&self, run: &Run) -> Result<()> {
        let table = self.file(&run.name, ".csv");
        self.check_file(&run.name, &table)?;
        self.check_file(&run.name, &self.file(&run.name, ".toml"))?;
        let Some(Section { run: earlier, .. }) = self.earlier(&run.name).filter(|_| table.exists()) else {
            return Ok(());
        };
        let settings =
            |plan: &Plan| Plan { version: None, seed: 0, quick: false, threads: None, memory: None, ..plan.clone() };
        let loss = match &earlier.plan {
            Plan { game: Some(game), .. } if run.plan.game.as_ref() != Some(game) => {
                format!("holds the results for {game}")
            }
            plan if run.plan.quick && !plan.quick => "holds the results of a run without --quick".to_owned(),
            plan if settings(plan) != settings(&run.plan) => "holds the results of other settings".to_owned(),
            _ => return Ok(()),
        };
        self.overwrite.confirm(&table, &loss)
    }

    /// Writes the whole results of `run` in place of any unfinished ones, and returns their paths.
    pub fn save(&mut self, run: Run, results: &Results) -> Result<Vec<String>> {
        let unfinished = unfinished(&run).name;
        let files = self.write(run, results)?;
        let Some(index) = self.sections.iter().position(|section| section.run.name == unfinished) else {
            return Ok(files);
        };
        let section = self.sections.remove(index);
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let is_named = entry.file_name().to_string_lossy().starts_with(&unfinished);
            if is_named && contents(&entry.path())?.is_some_and(|text| section.shows(&text)) {
                fs::remove_file(entry.path()).with_context(|| format!("cannot remove {}", entry.path().display()))?;
            }
        }
        replace_files(&[(self.report(), report::page(&self.sections))])?;
        Ok(files)
    }

    /// Writes what `run` has finished so far under a name of its own, so that it replaces no whole results. Returns the
    /// table's path.
    pub fn save_unfinished(&mut self, run: &Run, mut results: Results) -> Result<String> {
        let run = unfinished(run);
        let table = self.file(&run.name, ".csv");
        // The results of an earlier attempt at the same work stay until this one has as many rows.
        let is_repeat = self.earlier(&run.name).is_some_and(|earlier| earlier.run.plan.to_toml() == run.plan.to_toml());
        let rows = results.table.csv().lines().count();
        if !(is_repeat && contents(&table)?.is_some_and(|earlier| earlier.lines().count() > rows)) {
            results.title += " (unfinished)";
            self.write(run, &results)?;
        }
        Ok(table.display().to_string())
    }

    /// Writes the table, the charts and the plan, and puts them in the report. A full disk changes none of these.
    fn write(&mut self, run: Run, results: &Results) -> Result<Vec<String>> {
        let charts: Vec<_> = results.charts.iter().map(|chart| chart.svg()).collect();
        let chart_paths = results.charts.iter().map(|chart| self.file(&run.name, &format!("-{}.svg", chart.name)));
        let mut files = vec![(self.file(&run.name, ".csv"), results.table.csv())];
        files.extend(chart_paths.zip(charts.clone()).chain([(self.file(&run.name, ".toml"), run.plan.to_toml())]));
        files.iter().try_for_each(|(path, _)| self.check_file(&run.name, path))?;
        let paths = files.iter().map(|(path, _)| path.display().to_string()).collect();
        let section = Section::new(run, results, &charts);
        match self.sections.iter_mut().find(|earlier| earlier.run.name == section.run.name) {
            Some(earlier) => *earlier = section,
            None => self.sections.push(section),
        }
        files.push((self.report(), report::page(&self.sections)));
        if let Err(error) = replace_files(&files) {
            // Nothing was written, so the sections are read again to match the files.
            *self = Self::open(&self.path, self.overwrite)?;
            return Err(error.into());
        }
        Ok(paths)
    }

    /// Fails if there is a file at `path` that is no part of the earlier results called `name`.
    fn check_file(&self, name: &str, path: &Path) -> Result<()> {
        let is_earlier = |text: String| self.earlier(name).is_some_and(|section| section.shows(&text));
        if contents(path)?.is_none_or(is_earlier) { Ok(()) } else { self.overwrite.confirm(path, FOREIGN) }
    }

    fn file(&self, name: &str, ending: &str) -> PathBuf {
        self.path.join(format!("{name}{ending}"))
    }

    fn earlier(&self, name: &str) -> Option<&Section> {
        self.sections.iter().find(|section| section.run.name == name)
    }
}

fn unfinished(run: &Run) -> Run {
    Run { name: format!("{}-unfinished", run.name), ..run.clone() }
}

/// The text at `path`, unless there is none to lose.
fn contents(path: &Path) -> Result<Option<String>> {
    if !fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(None);
    }
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};

    use claimeven_lab::{Experiment, Lab};

    use super::*;

    #[test]
    fn a_second_attempt_keeps_the_first_until_it_has_caught_up() {
        let (mut lab, (sender, parts)) = (Lab::new(claimeven::Options::default()).unwrap(), mpsc::channel());
        lab.plan = Plan::parse("quick = true\nboards = ['4x4', '5x4']").unwrap();
        lab.on_part = Arc::new(move |results| sender.send(results).unwrap());
        let size = Experiment::Size;
        let further = size.run(&lab, &"connect4".parse().unwrap()).ok().unwrap();

        let (path, run) = (tempfile::tempdir().unwrap(), Run { name: size.name(), plan: lab.plan });
        let save = |results| {
            let table = Folder::open(path.path(), Overwrite { force: false }).unwrap().save_unfinished(&run, results);
            fs::read_to_string(table.unwrap()).unwrap()
        };
        let start = parts.recv().unwrap();
        assert_ne!(start.table.csv(), further.table.csv());
        assert_eq!(save(further), save(start));
    }
}

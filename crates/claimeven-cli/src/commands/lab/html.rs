//! The report: one page that holds every chart and table, and loads nothing.

use super::sheet::Sheet;

const STYLE: &str = "\
body { font: 1rem/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 54rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 3rem; padding-top: 1rem; border-top: 1px solid #ccc }
figure { margin: 1.5rem 0; break-inside: avoid }
svg { width: 100%; height: auto }
details { overflow-x: auto }
summary { cursor: pointer }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.15rem 0.6rem; text-align: right; border-bottom: 1px solid #ddd; white-space: nowrap }";

pub struct Section {
    link: String,
    body: String,
}

impl Section {
    pub fn new(name: &str, sheet: &Sheet, charts: &[String]) -> Self {
        let figure = |(svg, chart): (&String, &super::chart::Chart)| {
            format!("<figure role=\"img\" aria-label=\"{}\">\n{svg}</figure>\n", escaped(&chart.title))
        };
        let figures: String = charts.iter().zip(&sheet.charts).map(figure).collect();
        let rows: String = sheet.table.cells().map(|row| format!("<tr>{}</tr>\n", each("td", &row))).collect();
        let (title, method) = (escaped(&sheet.title), escaped(&sheet.method));
        let (findings, header) = (each("li", &sheet.findings), each("th", &sheet.table.columns));
        let body = format!(
            "<section id=\"{name}\">\n<h2>{title}</h2>\n<p>{method}</p>\n<ul>{findings}</ul>\n{figures}\
             <details><summary>The figures, as in {name}.csv</summary>\n<table>\n<tr>{header}</tr>\n{rows}</table>\n</details>\n</section>\n"
        );
        Self { link: format!("<li><a href=\"#{name}\">{title}</a></li>\n"), body }
    }
}

pub fn page(sections: &[Section], seed: u64, is_quick: bool) -> String {
    let (links, bodies): (String, String) = sections.iter().map(|section| (&*section.link, &*section.body)).unzip();
    let (version, caveat) = (
        env!("CARGO_PKG_VERSION"),
        if is_quick { " This was a quick run, too small to draw conclusions from." } else { "" },
    );
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>The search laboratory</title>\n<style>\n{STYLE}\n</style>\n</head>\n<body>\n<main>\n<h1>The search laboratory</h1>\n\
         <p>Measured by claimeven {version} with seed {seed}. Everything but the times repeats exactly. In a realistic game both \
         sides look three plies ahead, and in calm positions make one move in four at random.{caveat}</p>\n\
         <nav><ul>\n{links}</ul></nav>\n{bodies}</main>\n</body>\n</html>\n"
    )
}

fn each(tag: &str, texts: &[impl AsRef<str>]) -> String {
    texts.iter().map(|text| format!("<{tag}>{}</{tag}>", escaped(text.as_ref()))).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

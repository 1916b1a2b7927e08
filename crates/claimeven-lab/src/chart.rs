//! Charts as SVG. Series differ in marker and dashes as well as in colour, so they can be read in grey.

use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// The picture without its legend. It grows where the legend needs that.
const PLOT_SIZE: (i32, i32) = (645, 480);
const LEGEND_ROW: i32 = 26;
/// About the width of a letter in the legend.
const LETTER_WIDTH: i32 = 7;
const FONT: &str = "sans-serif";

type Pixel = (i32, i32);
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A colour from Okabe and Ito's palette, a dash and its gap (none for a solid line), the corners of a marker (none for
/// a circle), and whether that is filled.
#[derive(Clone, Copy)]
struct Pen(RGBColor, Option<(u32, u32)>, &'static [Pixel], bool);

const PENS: [Pen; 6] = [
    Pen(RGBColor(0, 114, 178), None, &[], true),
    Pen(RGBColor(213, 94, 0), None, &[(-4, -4), (4, -4), (4, 4), (-4, 4)], false),
    Pen(RGBColor(0, 138, 100), Some((9, 4)), &[(0, -6), (5, 4), (-5, 4)], true),
    Pen(RGBColor(180, 90, 145), Some((9, 4)), &[(0, -6), (6, 0), (0, 6), (-6, 0)], false),
    Pen(RGBColor(190, 130, 0), Some((4, 3)), &[(0, 6), (5, -4), (-5, -4)], true),
    Pen(RGBColor(90, 90, 90), Some((4, 3)), &[], false),
];

/// One picture of an experiment's results.
pub struct Chart {
    /// Its part of the file's name.
    pub name: &'static str,
    pub(crate) title: String,
    /// The horizontal axis always counts in whole numbers.
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) series: Vec<Series>,
}

#[derive(Clone)]
pub struct Axis {
    label: String,
    scale: Scale,
}

#[derive(Clone)]
pub enum Scale {
    Linear,
    Percent,
    Log,
    /// A name for each whole number that has a point.
    Named(Vec<(f64, String)>),
}

/// Labels that are longer than this together would overlap, so the axis shows numbers and the legend explains them.
const LONGEST_LABELS: usize = 72;

impl Scale {
    /// With a point for each of `names`, from 1.
    pub fn named(names: impl IntoIterator<Item = String>) -> Self {
        Self::Named((1..).map(f64::from).zip(names).collect())
    }
}

impl Axis {
    pub fn new(label: &str, scale: Scale) -> Self {
        Self { label: label.to_owned(), scale }
    }

    /// The lines that explain its numbers, if its names do not fit along it.
    fn key(&self) -> Vec<String> {
        let Scale::Named(names) = &self.scale else { return Vec::new() };
        let longest = names.iter().map(|(_, name)| name.chars().count()).max().unwrap_or(0);
        let is_crowded = longest * (names.len() + 1) > LONGEST_LABELS;
        names.iter().filter(|_| is_crowded).map(|(number, name)| format!("{number}  {name}")).collect()
    }

    fn tick(&self, value: f64) -> String {
        match &self.scale {
            Scale::Named(names) => match names.iter().find(|it| it.0 == value) {
                Some((_, name)) if self.key().is_empty() => name.clone(),
                found => found.map_or(String::new(), |_| value.to_string()),
            },
            Scale::Log if value >= 1e4 => format!("{:e}", value as f32),
            _ if value >= 1e6 => format!("{:e}", value as f32),
            _ => (value as f32).to_string(),
        }
    }
}

/// The least and the greatest of `values`.
fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.map(|value| (value, value)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or((1.0, 1.0))
}

pub struct Series {
    name: String,
    /// A line for comparison has no pen: it is black and dotted, without markers.
    pen: Option<Pen>,
    points: Vec<(f64, f64)>,
    /// The ends of each point's error bar, if they have any.
    bars: Vec<[f64; 2]>,
    is_joined: bool,
}

impl Series {
    pub fn reference(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self {
            name: name.to_owned(),
            pen: None,
            points: points.into_iter().collect(),
            bars: Vec::new(),
            is_joined: true,
        }
    }

    pub fn line(name: &str, style: usize, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        // Once the pens are used up, each colour comes again with the next one's dashes and marker.
        let Pen(_, dashes, corners, is_filled) = PENS[(style + style / PENS.len()) % PENS.len()];
        Self { pen: Some(Pen(PENS[style % PENS.len()].0, dashes, corners, is_filled)), ..Self::reference(name, points) }
    }

    pub fn measured(name: &str, style: usize, points: impl IntoIterator<Item = (f64, f64, [f64; 2])>) -> Self {
        let (points, bars): (Vec<_>, _) = points.into_iter().map(|(x, y, bar)| ((x, y), bar)).unzip();
        Self { bars, ..Self::line(name, style, points) }
    }

    pub fn unjoined(self) -> Self {
        Self { is_joined: false, ..self }
    }

    fn colour(&self) -> RGBColor {
        self.pen.map_or(BLACK, |pen| pen.0)
    }

    fn draw(&self, canvas: &Canvas<'_>, path: Vec<Pixel>, markers: &[Pixel]) -> Drawn {
        let stroke = self.colour().stroke_width(2);
        match self.pen.map_or(Some((2, 4)), |pen| pen.1) {
            _ if !self.is_joined => {}
            Some((dash, gap)) => canvas.draw(&DashedPathElement::new(path, dash, gap, stroke))?,
            None => canvas.draw(&PathElement::new(path, stroke))?,
        }
        let Some(Pen(colour, _, corners, is_filled)) = self.pen else { return Ok(()) };
        let fill = if is_filled { colour } else { WHITE }.filled();
        for &(x, y) in markers {
            if corners.is_empty() {
                canvas.draw(&Circle::new((x, y), 4, fill))?;
                canvas.draw(&Circle::new((x, y), 4, stroke))?;
            } else {
                let outline: Vec<_> =
                    corners.iter().chain(&corners[..2]).map(|(right, down)| (x + right, y + down)).collect();
                canvas.draw(&Polygon::new(outline.clone(), fill))?;
                canvas.draw(&PathElement::new(outline, colour.stroke_width(if is_filled { 1 } else { 2 })))?;
            }
        }
        Ok(())
    }
}

impl Chart {
    /// The chart as an SVG document.
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        let height = PLOT_SIZE.1.max(80 + LEGEND_ROW * (self.series.len() + self.x.key().len()) as i32);
        let size = ((PLOT_SIZE.0 + self.legend_width()) as u32, height as u32);
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let values = self.series.iter().flat_map(|it| it.points.iter().map(|point| point.1).chain(it.bars.concat()));
        let (least, most) = extremes(values.filter(|&value| value > 0.0 || !matches!(self.y.scale, Scale::Log)));
        let drawn = match self.y.scale {
            Scale::Log => self.draw(&canvas, (least / 1.5..most * 1.5).log_scale()),
            Scale::Percent => self.draw(&canvas, (least - 5.0).max(0.0)..100.0),
            _ => self.draw(&canvas, 0.0..most.max(1.0) * 1.05),
        };
        drawn.and_then(|()| canvas.present()).expect("a string takes any write");
        drop(canvas);
        svg
    }

    fn legend_width(&self) -> i32 {
        let texts = self.series.iter().map(|series| series.name.clone()).chain(self.x.key());
        let longest = texts.map(|text| text.chars().count()).fold(20, usize::max);
        75 + LETTER_WIDTH * longest as i32
    }

    fn draw<Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>>(
        &self,
        canvas: &Canvas<'_>,
        y: Y,
    ) -> Drawn {
        let (first, last) = extremes(self.series.iter().flat_map(|series| &series.points).map(|point| point.0));
        // Named points keep their distance from the ends of the axis.
        let margin = i64::from(matches!(self.x.scale, Scale::Named(_)) || first == last);
        let text = |size: u32| TextStyle::from((FONT, size)).pos(Pos::new(HPos::Left, VPos::Center));
        canvas.fill(&WHITE)?;
        canvas.draw_text(&self.title, &text(21), (90, 26))?;
        let mut plot = ChartBuilder::on(canvas)
            .margin_top(54)
            .margin_left(10)
            .margin_bottom(8)
            .margin_right(self.legend_width())
            .x_label_area_size(52)
            .y_label_area_size(80)
            .build_cartesian_2d(first as i64 - margin..last as i64 + margin, y)?;
        plot.configure_mesh()
            .x_labels(if let Scale::Named(names) = &self.x.scale { names.len() + 3 } else { 11 })
            .x_desc(&self.x.label)
            .y_desc(&self.y.label)
            .x_label_formatter(&|&value| self.x.tick(value as f64))
            .y_label_formatter(&|&value| self.y.tick(value))
            .label_style((FONT, 15))
            .axis_desc_style((FONT, 17))
            .bold_line_style(RGBColor(226, 226, 226))
            .light_line_style(TRANSPARENT)
            .draw()?;

        for (row, series) in (0..).zip(&self.series) {
            for (&(x, _), bar) in series.points.iter().zip(&series.bars) {
                let [(x, low), (_, high)] = bar.map(|y| plot.backend_coord(&(x as i64, y)));
                let path = [(x - 5, low), (x + 5, low), (x, low), (x, high), (x - 5, high), (x + 5, high)];
                canvas.draw(&PathElement::new(path, series.colour()))?;
            }
            let path: Vec<_> = series.points.iter().map(|&(x, y)| plot.backend_coord(&(x as i64, y))).collect();
            series.draw(canvas, path.clone(), &path)?;

            let (left, middle) = (PLOT_SIZE.0 + 14, 66 + LEGEND_ROW * row);
            series.draw(canvas, vec![(left, middle), (left + 44, middle)], &[(left + 22, middle)])?;
            canvas.draw_text(&series.name, &text(15), (left + 52, middle))?;
        }
        for (row, line) in (self.series.len() as i32..).zip(self.x.key()) {
            canvas.draw_text(&line, &text(15), (PLOT_SIZE.0 + 14, 76 + LEGEND_ROW * row))?;
        }
        Ok(())
    }
}

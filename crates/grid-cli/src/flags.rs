//! The flags that several commands share.

use crate::console::print;
use clap::Args;
use grid_core::Shape;
use grid_workbench::{check_writable, write_whole};
use std::path::{Path, PathBuf};
use std::{fmt::Display, time::Duration};

// A command's flags, after the name of its problem. A doc comment would become each command's help.
#[derive(Args)]
pub struct For<T: Args> {
    /// The problem
    pub problem: String,
    #[command(flatten)]
    pub args: T,
}

#[derive(Args)]
pub struct OutArgs {
    /// Write to this file instead of stdout; an existing file is replaced only by a complete one
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub out: PathBuf,
}

impl OutArgs {
    /// Refuses a file that cannot be written, or that is `source`.
    pub fn check(&self, source: &Path) -> anyhow::Result<()> {
        if self.out == Path::new("-") { Ok(()) } else { check_writable(&self.out, &[source]) }
    }

    /// Returns false if the reader of stdout has gone away.
    pub fn write(&self, text: impl Display) -> anyhow::Result<bool> {
        if self.out == Path::new("-") {
            print(text)
        } else {
            write_whole(&self.out, text).map(|()| true)
        }
    }
}

#[derive(Args)]
pub struct ShapeArgs {
    /// The number of rows and of columns in generated inputs [default: the contest's]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The share of cells with a rock, a tree or a height above 0, from 0 to 1 [default: the contest's]
    #[arg(long, value_name = "SHARE")]
    density: Option<f64>,
}

impl ShapeArgs {
    pub fn shape(&self) -> Shape {
        let shape = self.size.map_or(Shape::default(), |size| Shape::default().with_size(size));
        self.density.map_or(shape, |density| shape.with_density(density))
    }
}

/// Any other name is likelier a run or a record that was meant for another argument.
pub fn page_name(text: &str) -> Result<PathBuf, &'static str> {
    let name = text.to_ascii_lowercase();
    let is_page = name.ends_with(".html") || name.ends_with(".htm");
    is_page.then(|| text.into()).ok_or("the page's name must end in .html")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    match text.parse() {
        Ok(seconds @ 0.001..=YEAR) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds, such as 1.5, from a millisecond to a year"),
    }
}

#![cfg(feature = "local")]
mod palette;
use plotters::prelude::*;

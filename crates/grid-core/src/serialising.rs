//! Serde for the types that must be checked as they are read.

use crate::Grid;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// A grid is a list of its rows.
impl<T: Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |row: usize| &self.cells()[row * self.cols()..][..self.cols()];
        serializer.collect_seq((0..self.rows()).map(row))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Grid::from_rows(Vec::<Vec<T>>::deserialize(deserializer)?).map_err(Error::custom)
    }
}

/// Stores a problem's input as the contest's text, which is compact, and is checked by its parser.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($input:ty) => {
        impl serde::Serialize for $input {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $input {
            fn deserialize<D: serde::Deserializer<'de>>(text: D) -> Result<Self, D::Error> {
                String::deserialize(text)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

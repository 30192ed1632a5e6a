//! The options that describe a minefield.

use clap::Args;
use switch_rules::mines::{Level, Placement, Size, SizeError};

use super::values::{count, word};

#[derive(Args, Debug)]
#[command(next_help_heading = "Minefield")]
pub struct FieldOptions {
    /// One of the usual fields [default: beginner]
    #[arg(long, ignore_case = true, value_parser = word::<Level>(Level::WORDS))]
    #[arg(conflicts_with_all = ["rows", "cols", "mines"])]
    level: Option<Level>,
    /// Rows of a field of your own, up to 255
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = count::<u64>)]
    #[arg(requires_all = ["cols", "mines"])]
    rows: Option<u64>,
    /// Its columns, up to 255
    #[arg(long, value_name = "C", allow_negative_numbers = true, value_parser = count::<u64>)]
    #[arg(requires = "rows")]
    cols: Option<u64>,
    /// Its mines
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = count::<u64>)]
    #[arg(requires = "rows")]
    mines: Option<u64>,
    /// How mines are laid; the first two start with an opening shown [default: no-guess]
    #[arg(long, ignore_case = true, value_parser = word::<Placement>(Placement::WORDS))]
    placement: Option<Placement>,
}

impl FieldOptions {
    /// The size, if one is asked for. It fails if no field has it.
    pub fn size(&self) -> Result<Option<Size>, SizeError> {
        match (self.rows, self.cols, self.mines) {
            (Some(rows), Some(cols), Some(mines)) => Size::new(rows, cols, mines).map(Some),
            _ => Ok(self.level.map(Level::size)),
        }
    }

    pub fn placement(&self) -> Option<Placement> {
        self.placement
    }

    /// Whether none of these options is given.
    pub fn is_empty(&self) -> bool {
        self.level.is_none() && self.rows.is_none() && self.placement.is_none()
    }
}

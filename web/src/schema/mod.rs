//! The shapes of the messages, traced from their Rust types. The page's codec is driven by them, and
//! `page/wire.d.ts` is written from them, so neither can drift from the server.

mod tracer;
#[cfg(test)]
mod typescript;

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use switch_games::{ClientMessage, ServerMessage};

pub use tracer::TraceError;
use tracer::Tracer;

/// How a value is encoded. `page/link/codec.js` reads this as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(tag = "is", content = "of", rename_all = "lowercase")]
enum Shape {
    /// A variant that has not been explored yet.
    #[default]
    Unknown,
    Unit,
    Bool,
    Byte,
    /// Unsigned, of 16 or 32 bits.
    Count,
    /// Signed, of 16 or 32 bits.
    Signed,
    /// Of 64 bits, which are too many for a JavaScript number.
    Wide,
    /// Of 64 bits.
    Float,
    String,
    Option(Box<Shape>),
    List(Box<Shape>),
    /// A list of this fixed length.
    Array(Box<Shape>, usize),
    Tuple(Vec<Shape>),
    Struct(Vec<(&'static str, Shape)>),
    Enum(Vec<(&'static str, Shape)>),
    /// The type of this name in the schema.
    Named(&'static str),
}

/// Every struct and enum on the wire, by name.
#[derive(Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Schema {
    shapes: BTreeMap<&'static str, Shape>,
    /// The Rust type behind each name, so that two types cannot share one.
    #[serde(skip)]
    owners: BTreeMap<&'static str, &'static str>,
}

impl Schema {
    /// Fails if a type holds something that the page cannot read, refuses the tracer's sample
    /// values, or shares its name with another.
    pub fn of_messages() -> Result<Self, TraceError> {
        let mut schema = Self::default();
        schema.add::<ClientMessage>()?;
        schema.add::<ServerMessage>()?;
        Ok(schema)
    }

    /// Each pass makes one value of `T`, and so explores at least one more variant.
    fn add<T: DeserializeOwned>(&mut self) -> Result<(), TraceError> {
        let mut shape = Shape::Unknown;
        while !self.is_explored(&shape) {
            T::deserialize(Tracer { schema: self, shape: &mut shape })?;
        }
        Ok(())
    }

    fn is_explored(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Unknown => false,
            Shape::Unit
            | Shape::Bool
            | Shape::Byte
            | Shape::Count
            | Shape::Signed
            | Shape::Wide
            | Shape::Float
            | Shape::String => true,
            Shape::Option(inner) | Shape::List(inner) | Shape::Array(inner, _) => {
                self.is_explored(inner)
            }
            Shape::Tuple(parts) => parts.iter().all(|part| self.is_explored(part)),
            Shape::Struct(parts) | Shape::Enum(parts) => {
                parts.iter().all(|(_, part)| self.is_explored(part))
            }
            Shape::Named(name) => self.shapes.get(name).is_some_and(|it| self.is_explored(it)),
        }
    }
}

#[cfg(test)]
mod tests {
    #![expect(dead_code, reason = "the types here are traced, and never read")]

    use serde::Deserialize;

    use super::*;

    fn trace<T: DeserializeOwned>() -> Result<Schema, TraceError> {
        let mut schema = Schema::default();
        schema.add::<T>()?;
        Ok(schema)
    }

    #[test]
    fn every_variant_is_found_however_deep() {
        #[derive(Deserialize)]
        enum Inner {
            Bare,
            Pair(u8, i32),
            Fields { key: u64, bytes: [u8; 3] },
        }
        #[derive(Deserialize)]
        enum Outer {
            First,
            Second(Vec<Option<Inner>>),
        }
        let written = typescript::declare(&trace::<Outer>().unwrap());
        assert!(written.contains(r#"{ is: "Second"; value: Array<Inner | null> }"#), "{written}");
        assert!(written.contains(r#"{ is: "Pair"; value: [number, number] }"#), "{written}");
        assert!(written.contains(r#"{ is: "Fields"; key: string; bytes: Array<number> }"#));
    }

    #[test]
    fn what_the_page_could_not_read_is_an_error() {
        #[derive(Deserialize)]
        struct Twin(u8);
        #[derive(Deserialize)]
        #[serde(rename = "Twin")]
        struct Other(bool);
        #[derive(Deserialize)]
        enum Clash {
            Fields { is: bool },
        }
        assert!(matches!(trace::<(Twin, Other)>(), Err(TraceError::SharedName(..))));
        assert!(matches!(trace::<f32>(), Err(TraceError::Unsupported(_))));
        assert!(matches!(trace::<Clash>(), Err(TraceError::Reserved("Fields"))));
    }

    #[test]
    fn the_pages_types_are_those_of_the_messages() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/wire.d.ts");
        let traced = typescript::declare(&Schema::of_messages().unwrap());
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(path, &traced).unwrap();
        }
        let stored = std::fs::read_to_string(path).unwrap();
        assert!(stored.lines().eq(traced.lines()), "run `BLESS=1 cargo test -p switch-web`");
    }
}

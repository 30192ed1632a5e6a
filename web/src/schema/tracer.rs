//! A deserializer that reads nothing: it hands a type sample values, and notes what was asked for.

use std::any::type_name;
use std::fmt::Display;

use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeSeed, EnumAccess, SeqAccess, VariantAccess, Visitor};

use super::{Schema, Shape};

/// Values that pass every wire type's own checks.
const SAMPLE_NUMBER: u8 = 2;
const SAMPLE_TEXT: &str = "AAAAAAAA";

/// Why a type cannot go to the page.
#[derive(Debug, thiserror::Error)]
pub enum TraceError {
    #[error("the page's codec cannot read {0}")]
    Unsupported(&'static str),
    #[error("{0} and {1} have the same name on the wire")]
    SharedName(&'static str, &'static str),
    #[error("the variant {0} has a field called `is`, which on the page names the variant")]
    Reserved(&'static str),
    #[error("a type refused a sample value: {0}")]
    Refused(String),
}

impl de::Error for TraceError {
    fn custom<T: Display>(reason: T) -> Self {
        Self::Refused(reason.to_string())
    }
}

type Traced<T> = Result<T, TraceError>;

/// Writes the shape of one value to `shape`, and those of the named types within it to `schema`.
pub(super) struct Tracer<'a> {
    pub schema: &'a mut Schema,
    pub shape: &'a mut Shape,
}

impl<'a> Tracer<'a> {
    /// Notes that this value is the type `T`, called `name`.
    fn name<T>(self, name: &'static str) -> Traced<&'a mut Schema> {
        *self.shape = Shape::Named(name);
        let owner = *self.schema.owners.entry(name).or_insert(type_name::<T>());
        if owner != type_name::<T>() {
            return Err(TraceError::SharedName(owner, type_name::<T>()));
        }
        Ok(self.schema)
    }

    /// Traces the inside of the type `T`, and files it under `name`.
    fn define<T>(self, name: &'static str, trace: impl FnOnce(Tracer) -> Traced<T>) -> Traced<T> {
        let schema = self.name::<T>(name)?;
        let mut shape = Shape::Unknown;
        let value = trace(Tracer { schema, shape: &mut shape })?;
        schema.shapes.insert(name, shape);
        Ok(value)
    }

    /// Gives `visitor` this many elements, whose shapes `join` makes into this value's.
    fn sequence<'de, V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
        join: impl FnOnce(Vec<Shape>) -> Shape,
    ) -> Traced<V::Value> {
        let mut shapes = vec![Shape::Unknown; length];
        let value = visitor.visit_seq(Elements { schema: self.schema, left: shapes.iter_mut() })?;
        *self.shape = join(shapes);
        Ok(value)
    }

    fn fields<'de, V: Visitor<'de>>(self, names: &[&'static str], visitor: V) -> Traced<V::Value> {
        let join = |shapes| Shape::Struct(names.iter().copied().zip(shapes).collect());
        self.sequence(names.len(), visitor, join)
    }
}

macro_rules! scalars {
    ($($method:ident: $shape:ident, $visit:ident($($sample:expr)?);)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Traced<V::Value> {
            *self.shape = Shape::$shape;
            visitor.$visit($($sample)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Tracer<'_> {
    type Error = TraceError;

    scalars! {
        deserialize_unit: Unit, visit_unit();
        deserialize_bool: Bool, visit_bool(false);
        deserialize_u8: Byte, visit_u8(SAMPLE_NUMBER);
        deserialize_u16: Count, visit_u8(SAMPLE_NUMBER);
        deserialize_u32: Count, visit_u8(SAMPLE_NUMBER);
        deserialize_u64: Wide, visit_u8(SAMPLE_NUMBER);
        deserialize_i16: Signed, visit_u8(SAMPLE_NUMBER);
        deserialize_i32: Signed, visit_u8(SAMPLE_NUMBER);
        deserialize_f64: Float, visit_u8(SAMPLE_NUMBER);
        deserialize_str: String, visit_str(SAMPLE_TEXT);
        deserialize_string: String, visit_str(SAMPLE_TEXT);
    }

    serde::forward_to_deserialize_any! {
        i8 i64 f32 char bytes byte_buf map identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Traced<V::Value> {
        Err(TraceError::Unsupported(type_name::<V::Value>()))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Traced<V::Value> {
        let mut inner = Shape::Unknown;
        let value = visitor.visit_some(Tracer { schema: self.schema, shape: &mut inner })?;
        *self.shape = Shape::Option(Box::new(inner));
        Ok(value)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Traced<V::Value> {
        self.sequence(1, visitor, |mut shapes| Shape::List(Box::new(shapes.remove(0))))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Traced<V::Value> {
        self.sequence(length, visitor, |mut shapes| {
            if length > 2 && shapes.iter().all(|shape| *shape == shapes[0]) {
                Shape::Array(Box::new(shapes.remove(0)), length)
            } else {
                Shape::Tuple(shapes)
            }
        })
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Traced<V::Value> {
        self.define(name, |inside| inside.deserialize_unit(visitor))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Traced<V::Value> {
        self.define(name, |inside| visitor.visit_newtype_struct(inside))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Traced<V::Value> {
        self.define(name, |inside| inside.deserialize_tuple(length, visitor))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Traced<V::Value> {
        self.define(name, |inside| inside.fields(fields, visitor))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Traced<V::Value> {
        let schema = self.name::<V::Value>(name)?;
        let mut variants = match schema.shapes.remove(name) {
            Some(Shape::Enum(variants)) => variants,
            _ => names.iter().map(|&name| (name, Shape::Unknown)).collect(),
        };
        let index = variants.iter().position(|(_, shape)| !schema.is_explored(shape)).unwrap_or(0);
        let (variant, shape) = variants.get_mut(index).ok_or(TraceError::Unsupported(name))?;
        let inside = Tracer { schema, shape };
        let value = visitor.visit_enum(Variant { name: variant, index: index as u32, inside })?;
        schema.shapes.insert(name, Shape::Enum(variants));
        Ok(value)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct Elements<'a> {
    schema: &'a mut Schema,
    left: std::slice::IterMut<'a, Shape>,
}

impl<'de> SeqAccess<'de> for Elements<'_> {
    type Error = TraceError;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Traced<Option<T::Value>> {
        let Some(shape) = self.left.next() else { return Ok(None) };
        seed.deserialize(Tracer { schema: self.schema, shape }).map(Some)
    }
}

struct Variant<'a> {
    name: &'static str,
    index: u32,
    inside: Tracer<'a>,
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = TraceError;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Traced<(T::Value, Self)> {
        Ok((seed.deserialize(U32Deserializer::<TraceError>::new(self.index))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = TraceError;

    fn unit_variant(self) -> Traced<()> {
        *self.inside.shape = Shape::Unit;
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Traced<T::Value> {
        seed.deserialize(self.inside)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Traced<V::Value> {
        self.inside.sequence(length, visitor, Shape::Tuple)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Traced<V::Value> {
        if fields.contains(&"is") {
            return Err(TraceError::Reserved(self.name));
        }
        self.inside.fields(fields, visitor)
    }
}

//! The schema as TypeScript declarations, in the form that the page's codec gives values.

use super::{Schema, Shape};

const HEADING: &str = "// The messages, as the page's codec gives them. It is written from the Rust types, by\n\
    // `BLESS=1 cargo test -p switch-web`.\n\ndeclare namespace Wire {\n";

pub(super) fn declare(schema: &Schema) -> String {
    let mut text = HEADING.to_owned();
    for (name, shape) in &schema.shapes {
        let written = write(shape);
        let gap = if written.starts_with('\n') { "" } else { " " };
        text.push_str(&format!("  type {name} ={gap}{written};\n"));
    }
    text + "}\n"
}

fn write(shape: &Shape) -> String {
    match shape {
        Shape::Unknown => "never".into(),
        Shape::Unit => "null".into(),
        Shape::Bool => "boolean".into(),
        Shape::Byte | Shape::Count | Shape::Signed | Shape::Float => "number".into(),
        Shape::Wide | Shape::String => "string".into(),
        Shape::Option(inner) => format!("{} | null", write(inner)),
        Shape::List(inner) | Shape::Array(inner, _) => format!("Array<{}>", write(inner)),
        Shape::Tuple(parts) => format!("[{}]", join(parts.iter().map(write), ", ")),
        Shape::Struct(fields) => format!("{{ {} }}", write_fields(fields)),
        Shape::Enum(variants) if variants.iter().all(|(_, shape)| *shape == Shape::Unit) => {
            join(variants.iter().map(|(name, _)| format!("{name:?}")), " | ")
        }
        Shape::Enum(variants) => variants.iter().map(write_variant).collect(),
        Shape::Named(name) => (*name).into(),
    }
}

fn write_fields(fields: &[(&str, Shape)]) -> String {
    join(fields.iter().map(|(name, shape)| format!("{name}: {}", write(shape))), "; ")
}

fn write_variant((name, shape): &(&str, Shape)) -> String {
    let rest = if let Shape::Struct(fields) = shape {
        format!("; {}", write_fields(fields))
    } else if *shape == Shape::Unit {
        String::new()
    } else {
        format!("; value: {}", write(shape))
    };
    format!("\n    | {{ is: {name:?}{rest} }}")
}

fn join(parts: impl Iterator<Item = String>, between: &str) -> String {
    parts.collect::<Vec<_>>().join(between)
}

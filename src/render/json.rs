//! Writes JSON as text. Keys go out whole and unescaped, which halves the time that serde_json takes.

use serde::Serialize;

use crate::bytes::{any_of, find};

/// Gives the same JSON as `Serialize`.
pub(crate) trait Json {
    fn write(&self, out: &mut String);

    /// `key` has the comma before it and the colon after it.
    fn write_field(&self, key: &'static str, out: &mut String) {
        out.push_str(key);
        self.write(out);
    }
}

/// Declares a struct, or an enum whose variants name themselves in the field `$tag`, and gives it
/// `Serialize`, [`Json`] and a TypeScript type from that one list. A field that is `None` is left
/// out, and a struct's first field cannot be one.
macro_rules! wire {
    ($(#[$about:meta])* struct $name:ident {
        $first:ident: $first_type:ty, $($(#[$doc:meta])* $field:ident: $type:ty,)*
    }) => {
        $(#[$about])*
        #[serde_with::skip_serializing_none]
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
        pub(crate) struct $name<'a> { $first: $first_type, $($(#[$doc])* $field: $type,)* }

        impl Json for $name<'_> {
            fn write(&self, out: &mut String) {
                self.$first.write_field(concat!("{\"", stringify!($first), "\":"), out);
                $(self.$field.write_field(concat!(",\"", stringify!($field), "\":"), out);)*
                out.push('}');
            }
        }
    };
    ($(#[$about:meta])* enum $name:ident by $tag:literal {
        $($(#[$doc:meta])* $variant:ident = $word:literal $({ $($field:ident: $type:ty),* })?,)*
    }) => {
        $(#[$about])*
        #[serde_with::skip_serializing_none]
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
        #[serde(tag = $tag)]
        pub(crate) enum $name<'a> {
            $($(#[$doc])* #[serde(rename = $word)] $variant $({ $($field: $type),* })?,)*
        }

        impl Json for $name<'_> {
            fn write(&self, out: &mut String) {
                match self {$(
                    Self::$variant $({ $($field),* })? => {
                        out.push_str(concat!("{\"", $tag, "\":\"", $word, "\""));
                        $($($field.write_field(concat!(",\"", stringify!($field), "\":"), out);)*)?
                    }
                )*}
                out.push('}');
            }
        }
    };
}
pub(crate) use wire;

pub(crate) fn string(text: &str, out: &mut String) {
    out.push('"');
    let mut done = 0;
    while let Some(at) = find(text.as_bytes(), done, any_of!(0..=0x1f | b'"' | b'\\')) {
        out.push_str(&text[done..at]);
        match &text[at..=at] {
            "\n" => out.push_str("\\n"),
            "\t" => out.push_str("\\t"),
            "\"" => out.push_str("\\\""),
            "\\" => out.push_str("\\\\"),
            rare => out.push_str(by_serde(rare).trim_matches('"')),
        }
        done = at + 1;
    }
    out.push_str(&text[done..]);
    out.push('"');
}

pub(crate) fn list<T: Json>(items: impl IntoIterator<Item = T>, out: &mut String) {
    out.push('[');
    for (index, item) in items.into_iter().enumerate() {
        item.write_field(if index > 0 { "," } else { "" }, out);
    }
    out.push(']');
}

/// For what is too rare to gain by [`Json`].
pub(crate) fn by_serde(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is a string")
}

impl Json for str {
    fn write(&self, out: &mut String) {
        string(self, out);
    }
}

impl Json for u32 {
    fn write(&self, out: &mut String) {
        out.push_str(itoa::Buffer::new().format(*self));
    }
}

impl Json for bool {
    fn write(&self, out: &mut String) {
        out.push_str(if *self { "true" } else { "false" });
    }
}

impl<T: Json> Json for Vec<T> {
    fn write(&self, out: &mut String) {
        list(self, out);
    }
}

impl<T: Json, const N: usize> Json for [T; N] {
    fn write(&self, out: &mut String) {
        list(self, out);
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn write(&self, out: &mut String) {
        T::write(self, out);
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => out.push_str("null"),
        }
    }

    fn write_field(&self, key: &'static str, out: &mut String) {
        if let Some(value) = self {
            value.write_field(key, out);
        }
    }
}

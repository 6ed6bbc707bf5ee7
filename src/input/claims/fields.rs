//! The fields of a block, a list item or a table row, which may come in any order.

use serde::{Deserialize, Serialize};

use super::json::{Cursor, JsonString, Step, Stop};
use crate::check::Evidence;
use crate::tree::{RefusalReason, Stance};

/// What an object is: a block's `type`, or an entry of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    Claim,
    Heading,
    List,
    Table,
    Quote,
    Code,
    Math,
    Gap,
    Refusal,
    #[serde(skip)]
    Item,
    #[serde(skip)]
    Row,
}

const TYPE_RULE: &str =
    "`type` must be claim, heading, list, table, quote, code, math, gap or refusal";

/// Every field's name, and the rule for its value.
const FIELDS: [(&str, &str); 15] = [
    ("type", TYPE_RULE),
    ("stance", "`stance` must be stated, inferred or disputed"),
    ("evidence", "`evidence` must be an array of source ids"),
    ("text", "`text` must be a string"),
    ("level", "`level` must be an integer from 1 to 6"),
    ("ordered", "`ordered` must be true or false"),
    ("items", "`items` must be an array of objects"),
    ("columns", "`columns` must be an array of strings"),
    ("rows", "`rows` must be an array of objects"),
    ("cells", "`cells` must be an array of strings"),
    ("source", "`source` must be one source id"),
    ("language", "`language` must be a string"),
    ("tex", "`tex` must be a string"),
    ("reason", "`reason` must be insufficient_evidence, conflicting_evidence or out_of_scope"),
    ("detail", "`detail` must be a string"),
];

impl Shape {
    #[cfg(feature = "prompts")]
    pub const BLOCKS: [Self; 9] = {
        use Shape::{Claim, Code, Gap, Heading, List, Math, Quote, Refusal, Table};
        [Claim, Heading, List, Table, Quote, Code, Math, Gap, Refusal]
    };

    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Claim => &["type", "stance", "evidence", "text"],
            Self::Heading => &["type", "level", "text"],
            Self::List => &["type", "ordered", "items"],
            Self::Table => &["type", "columns", "rows"],
            Self::Quote => &["type", "source", "text"],
            Self::Code => &["type", "language", "text"],
            Self::Math => &["type", "tex"],
            Self::Gap => &["type", "text"],
            Self::Refusal => &["type", "reason", "detail"],
            Self::Item => &["stance", "evidence", "text"],
            Self::Row => &["evidence", "cells"],
        }
    }

    fn fault(self, problem: &str) -> Stop {
        let fields = self.fields().join("`, `");
        Stop::broken(format!("{problem}; it takes exactly `{fields}`"), None)
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Fields {
    seen: Vec<&'static str>,
    pub shape: Option<Shape>,
    pub stance: Option<Stance>,
    /// `evidence`, or `source` as a list of one.
    pub evidence: Option<Evidence>,
    /// `text`, `tex` or `detail`.
    pub text: Option<JsonString>,
    pub level: Option<u8>,
    pub ordered: Option<bool>,
    /// `columns` or `cells`.
    pub cells: Option<Vec<JsonString>>,
    pub language: Option<JsonString>,
    pub reason: Option<RefusalReason>,
}

impl Fields {
    pub fn of(shape: Shape) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.seen.is_empty()
    }

    /// Reads one field. For `items` and `rows` it reads only the `[`, and returns their shape.
    pub fn read(&mut self, cursor: &mut Cursor<'_>) -> Step<Option<Shape>> {
        let key = cursor.key()?;
        let key = key.raw(cursor.input).text;
        let Some(&(name, rule)) = FIELDS.iter().find(|(name, _)| *name == key) else {
            return Err(Stop::broken("a field is unknown", Some(key)));
        };
        if self.seen.contains(&name) {
            return Err(Stop::broken(format!("`{name}` is given twice"), None));
        }
        self.check_belongs(name)?;
        let entries = self.read_value(name, rule, cursor)?;
        self.seen.push(name);
        if name == "type" {
            self.seen.iter().try_for_each(|name| self.check_belongs(name))?;
        }
        Ok(entries)
    }

    pub fn check_complete(&self) -> Step {
        let shape = self.shape.ok_or_else(|| Stop::broken("`type` is missing", None))?;
        match shape.fields().iter().find(|name| !self.seen.contains(name)) {
            Some(name) => Err(shape.fault(&format!("`{name}` is missing"))),
            None => Ok(()),
        }
    }

    fn check_belongs(&self, name: &str) -> Step {
        match self.shape.filter(|shape| !shape.fields().contains(&name)) {
            Some(shape) => Err(shape.fault(&format!("`{name}` does not belong"))),
            None => Ok(()),
        }
    }

    fn read_value(
        &mut self,
        name: &str,
        rule: &str,
        cursor: &mut Cursor<'_>,
    ) -> Step<Option<Shape>> {
        cursor.peek()?;
        let start = cursor.at;
        match name {
            "type" => self.shape = Some(cursor.word(rule)?),
            "stance" => self.stance = Some(cursor.word(rule)?),
            "reason" => self.reason = Some(cursor.word(rule)?),
            "ordered" => self.ordered = Some(cursor.literal(b"tf", rule)?),
            "level" => {
                // To JSON Schema, `1.0` is an integer too.
                let number = cursor.literal::<serde_json::Value>(b"123456", rule)?.as_f64();
                let level = (1..=6).find(|level| Some(f64::from(*level)) == number);
                self.level = Some(level.ok_or_else(|| Stop::broken(rule, None))?);
            }
            "evidence" => {
                cursor.expect(b'[', rule)?;
                let mut ids = Vec::new();
                while cursor.has_next(b']', ids.is_empty())? {
                    ids.push(cursor.id(rule)?);
                }
                self.evidence = Some(Evidence { ids, range: start..cursor.at });
            }
            "source" => {
                let ids = vec![cursor.id(rule)?];
                self.evidence = Some(Evidence { ids, range: start..cursor.at });
            }
            "columns" | "cells" => self.cells = Some(cursor.strings(rule)?),
            "language" => self.language = Some(cursor.string(rule)?),
            "items" => return cursor.expect(b'[', rule).map(|()| Some(Shape::Item)),
            "rows" => return cursor.expect(b'[', rule).map(|()| Some(Shape::Row)),
            _ => self.text = Some(cursor.string(rule)?),
        }
        Ok(None)
    }
}

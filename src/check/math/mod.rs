//! Formulas: checked TeX, and with the feature `math` its MathML.

#[cfg(feature = "math")]
mod alphabet;
#[cfg(feature = "math")]
mod convert;
#[cfg(feature = "math")]
mod tex;

use std::sync::Arc;

use super::{Checker, Raw, Text};
use crate::error::Result;
use crate::tree::{Kind, MathNode};
use crate::unicode::unix_lines;

/// A longer formula shows its TeX, and an unclosed one ends here.
pub(crate) const MAX_FORMULA_BYTES: usize = 8192;

/// How many formulas of a stream's open tail are remembered.
const MAX_RECENT: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Inline,
    Display,
    /// On a line of its own, as TeX.
    Unconverted,
}

/// A formula.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Formula(Arc<Converted>);

#[derive(Debug, PartialEq, Eq)]
struct Converted {
    tex: Text<'static>,
    layout: Layout,
    mathml: Option<Vec<MathNode>>,
    nodes: usize,
}

impl Formula {
    /// The TeX, as text.
    pub fn tex(&self) -> &str {
        self.0.tex.as_str()
    }

    /// Whether it stands on a line of its own.
    pub fn is_display(&self) -> bool {
        self.0.layout != Layout::Inline
    }

    /// The children of its `math` element. `None` if it did not convert, or without the feature
    /// `math`: then show the TeX.
    pub fn mathml(&self) -> Option<&[MathNode]> {
        self.0.mathml.as_deref()
    }

    /// Checks and converts TeX by itself, for a tree that was made without the feature `math`.
    pub fn from_tex(tex: &str, is_display: bool) -> Self {
        Self::new(Text::of_record(tex), if is_display { Layout::Display } else { Layout::Inline })
    }

    /// Whether it is to stay TeX: it was never closed, and may have run on into prose.
    pub fn is_verbatim(&self) -> bool {
        self.0.layout == Layout::Unconverted
    }

    fn new(tex: Text<'static>, layout: Layout) -> Self {
        #[cfg(feature = "math")]
        let mathml = match layout {
            Layout::Unconverted => None,
            _ => convert::to_mathml(tex.as_str(), layout == Layout::Display),
        };
        #[cfg(not(feature = "math"))]
        let mathml: Option<Vec<MathNode>> = None;
        let nodes = mathml.as_deref().map_or(0, count);
        Self(Arc::new(Converted { tex, layout, mathml, nodes }))
    }
}

/// The latest formulas, so that a stream converts each once however often it checks its tail.
#[derive(Default)]
pub(super) struct Recent(std::collections::VecDeque<Formula>);

impl Recent {
    fn get(&mut self, tex: Text<'_>, layout: Layout) -> Formula {
        let is_same = |it: &&Formula| it.0.layout == layout && it.tex() == tex.as_str();
        if let Some(formula) = self.0.iter().rev().find(is_same) {
            return formula.clone();
        }
        let formula = Formula::new(tex.into_owned(), layout);
        if self.0.len() == MAX_RECENT {
            self.0.pop_front();
        }
        self.0.push_back(formula.clone());
        formula
    }
}

impl Checker {
    pub fn formula(&mut self, raw: &Raw<'_>, layout: Layout) -> Result {
        let Raw { text, range, .. } = raw.trim();
        let unix = unix_lines(text);
        let tex = self.clean(&Raw::new(&unix, range))?;
        self.budget.output(tex.as_str().len(), &self.limits)?;
        let formula = self.formulas.get(tex, layout);
        let is_display = formula.is_display();
        self.budget.nodes(formula.0.nodes, &self.limits)?;
        self.flow.owes_break &= !is_display;
        self.leaf_inline(Kind::Math(formula))?;
        self.flow.is_broken = is_display;
        Ok(())
    }
}

fn count(nodes: &[MathNode]) -> usize {
    let size = |node: &MathNode| match node {
        MathNode::Text(_) => 0,
        MathNode::Element(element) => 1 + count(&element.children),
    };
    nodes.iter().map(size).sum()
}

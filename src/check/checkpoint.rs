//! Lets a stream check its open tail, show it, and take it back when more text arrives.

use std::sync::Arc;

use super::{Budget, Checker, CitedSource, Flow};
use crate::answer::Answer;
use crate::tree::{Arena, Cursor, Document, Kind, Notice, Spine, State};

/// The checker as it stood at the end of the settled content.
#[derive(Debug, Default)]
pub(crate) struct Checkpoint {
    pub end: Cursor,
    pub spine: Spine,
    pub findings: usize,
    pub cited: usize,
    states: Vec<State>,
    flow: Flow,
    budget: Budget,
    diagnostics: usize,
    annotations: usize,
}

/// What the last frame showed beyond a checkpoint.
#[derive(Debug, Default)]
pub(crate) struct Tail {
    pub arena: Arena,
    /// The state of each element of the checkpoint's spine.
    pub states: Vec<State>,
    pub cited: Vec<Arc<CitedSource>>,
}

/// How many top-level blocks and cited records a frame has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shown {
    pub blocks: u32,
    pub sources: usize,
}

impl Checker {
    pub fn save(&self, point: &mut Checkpoint) {
        let document = &self.answer.document;
        point.end = document.arena.end();
        point.spine.copy_from(&self.spine);
        point.states.clear();
        point.states.extend(self.spine.states(&document.arena));
        (point.flow, point.budget) = (self.flow, self.budget);
        point.findings = self.answer.findings.len();
        point.diagnostics = self.answer.diagnostics.len();
        point.annotations = self.annotations.next;
        point.cited = document.cited.len();
    }

    /// Goes back to `point`, and moves what came after it into `tail`.
    pub fn restore(&mut self, point: &Checkpoint, tail: &mut Tail) {
        let document = &mut self.answer.document;
        tail.states.clear();
        tail.states.extend(point.spine.states(&document.arena));
        document.arena.split_off(point.end, &mut tail.arena);
        for (element, state) in point.spine.elements.iter().zip(&point.states) {
            document.arena.set_state(element.slot, *state);
        }
        tail.cited.clear();
        tail.cited.extend(document.cited.drain(point.cited..));
        for source in &tail.cited {
            *self.cited.entry(source.record) = None;
        }
        self.spine.copy_from(&point.spine);
        (self.flow, self.budget) = (point.flow, point.budget);
        self.annotations.next = point.annotations;
        self.answer.findings.truncate(point.findings);
        self.answer.diagnostics.truncate(point.diagnostics);
    }

    pub fn shown(&self) -> Shown {
        Shown { blocks: self.spine.root.children, sources: self.answer.document.cited.len() }
    }

    /// Replaces the whole answer with the notice that it failed, whatever the limits.
    pub fn fail(&mut self) {
        self.answer = Answer::new(Document::new(self.policy()));
        self.spine = Spine::default();
        self.spine.open(&mut self.answer.document.arena, Kind::Notice(Notice::Failed));
        self.close();
    }
}

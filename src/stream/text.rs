//! A settled part that is read once, and an open tail that goes through the same stages again for
//! each chunk.

use super::diff::Changes;
use super::{EAGER_TAIL_BYTES, LAZY_TAIL_FRACTION};
use crate::answer::{read_to_end, whole_characters};
use crate::bytes::append_snugly;
use crate::check::{Checker, Checkpoint, Ending, Shown, Tail, check_input_size};
use crate::error::{Error, Result};
use crate::input::{Format, Reader};
use crate::sources::Sources;
use crate::tree::Cursor;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    /// With how it ended, unless it is complete.
    Finished(Option<Ending>),
    Failed,
}

pub(super) struct TextStream {
    pub checker: Checker,
    pub status: Status,
    pub changes: Changes,
    pub settled: Checkpoint,
    /// Whether a record may yet arrive for a name that none has.
    pub awaits_records: bool,
    /// The end of the blocks that have settled with nothing pending in them.
    pub lasting: Cursor,
    /// How often the text has been read again, each time into a new tree.
    pub rereadings: usize,
    format: Format,
    input: String,
    /// The first bytes of a character that the last chunk split.
    split_character: Vec<u8>,
    /// How much of `input` the frame has seen.
    read: usize,
    reader: Reader,
    /// The checkpoint before `settled`, and the tail that the frame before this one had after it.
    previous: (Checkpoint, Tail),
}

impl TextStream {
    pub fn new(format: Format, mut checker: Checker) -> Self {
        let mut settled = Checkpoint::default();
        checker.save(&mut settled);
        Self {
            checker,
            status: Status::Open,
            changes: Changes::default(),
            settled,
            awaits_records: true,
            lasting: Cursor::default(),
            rereadings: 0,
            format,
            input: String::new(),
            split_character: Vec::new(),
            read: 0,
            reader: Reader::new(format),
            previous: Default::default(),
        }
    }

    pub fn push(&mut self, chunk: &[u8]) -> Result {
        let total = self.input.len() + self.split_character.len() + chunk.len();
        check_input_size(total, self.checker.policy().limits())?;
        let mut bytes = std::mem::take(&mut self.split_character);
        bytes.extend_from_slice(chunk);
        let whole = whole_characters(&bytes, self.input.len())?;
        append_snugly(&mut self.input, whole);
        bytes.drain(..whole.len());
        self.split_character = bytes;
        self.read_fresh()
    }

    pub fn finish(&mut self, ending: Option<Ending>) -> Result {
        if !self.split_character.is_empty() && ending.is_none() {
            return Err(Error::not_utf8(self.input.len()));
        }
        self.status = Status::Finished(ending);
        if !self.checker.has_pending() {
            return self.next_frame();
        }
        let mut checker = Checker::new(self.checker.policy(), self.checker.sources())?;
        checker.inherit_searches(&mut self.checker);
        self.read_again(checker)
    }

    pub fn set_sources(&mut self, sources: &Sources) -> Result {
        self.read_again(Checker::new(self.checker.policy(), sources)?)
    }

    /// Whether the answer can ever have a chip.
    pub fn may_cite(&self) -> bool {
        self.awaits_records || !self.checker.sources().is_empty()
    }

    /// Replaces all that was shown with the notice that the answer failed.
    pub fn fail(&mut self, shown: Shown) {
        self.checker.fail();
        self.changes.replace_all(shown, self.checker.outcome());
        (self.status, self.input) = (Status::Failed, String::new());
        self.checker.save(&mut self.settled);
    }

    /// Takes what is new in `text`, which starts with the text so far.
    #[cfg(feature = "providers")]
    pub fn catch_up(&mut self, text: &str) {
        let fresh = &text[self.input.len()..];
        append_snugly(&mut self.input, fresh);
    }

    pub fn read_fresh(&mut self) -> Result {
        // A short row of a wide table has few bytes and many nodes.
        let nodes = self.checker.outcome().document.arena.end().slot - self.settled.end.slot;
        let open = self.read - self.reader.open_from() + nodes as usize;
        let fresh = self.input.len() - self.read;
        if fresh == 0 || (open > EAGER_TAIL_BYTES && fresh < open / LAZY_TAIL_FRACTION) {
            return Ok(());
        }
        self.next_frame()
    }

    /// Gives all the input to another checker, with a patch from this frame to that one's.
    pub fn read_again(&mut self, mut checker: Checker) -> Result {
        checker.inherit_formulas(&mut self.checker);
        let mut fresh = Self {
            status: self.status,
            awaits_records: self.awaits_records,
            rereadings: self.rereadings + 1,
            input: std::mem::take(&mut self.input),
            split_character: std::mem::take(&mut self.split_character),
            ..Self::new(self.format, checker)
        };
        fresh.next_frame()?;
        fresh.changes = std::mem::take(&mut self.changes);
        fresh.changes.between(self.checker.outcome(), fresh.checker.outcome());
        *self = fresh;
        Ok(())
    }

    fn next_frame(&mut self) -> Result {
        let (before, old_tail) = &mut self.previous;
        self.read = self.input.len();
        self.checker.restore(&self.settled, old_tail);
        self.checker.await_records(self.awaits_records && self.status == Status::Open);
        self.reader.advance(&self.input, &mut self.checker)?;
        if let Status::Finished(ending) = self.status {
            read_to_end(&mut self.reader, &self.input, ending, &mut self.checker)?;
        }
        self.checker.verdict()?;
        std::mem::swap(before, &mut self.settled);
        self.checker.save(&mut self.settled);
        if !self.checker.has_pending() {
            self.lasting = end_of_whole_blocks(&self.settled);
        }
        if self.status == Status::Open {
            let preview = self.reader.preview(&self.input, &mut self.checker);
            self.checker.end_frame(self.input.len(), false);
            // Later text may still clear the tail, so it is withheld, and fails only once it settles.
            if preview.and_then(|()| self.checker.verdict()).is_err() {
                self.checker.restore(&self.settled, &mut Tail::default());
            }
        }
        self.changes.since(before, old_tail, &self.checker.outcome().document);
        Ok(())
    }
}

fn end_of_whole_blocks(settled: &Checkpoint) -> Cursor {
    match settled.spine.elements.first() {
        Some(growing) => Cursor { slot: growing.slot, text: settled.spine.root.text_from },
        None => settled.end,
    }
}

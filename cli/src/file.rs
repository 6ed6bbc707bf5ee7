//! The input file, or standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use clap::Args;

use crate::Failure;

#[derive(Args)]
pub struct InputFile {
    /// The model's output, in UTF-8 [default: standard input]
    file: Option<PathBuf>,
}

impl InputFile {
    pub fn name(&self) -> String {
        self.path().map_or("stdin".into(), |path| path.display().to_string())
    }

    pub fn is_stdin(&self) -> bool {
        self.path().is_none()
    }

    pub fn open(&self) -> Result<Box<dyn Read>, Failure> {
        if let Some(path) = self.path() {
            return Ok(Box::new(File::open(path).map_err(|cause| self.fault(cause))?));
        }
        if io::stdin().is_terminal() {
            let _ = writeln!(
                io::stderr(),
                "Reading standard input. End it with Ctrl-D, or name a file."
            );
        }
        Ok(Box::new(io::stdin().lock()))
    }

    /// Reads one byte more than `limit`, which is enough to refuse an endless input.
    pub fn read(&self, limit: usize) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        let mut input = self.open()?.take(limit as u64 + 1);
        input.read_to_end(&mut bytes).map_err(|cause| self.fault(cause))?;
        Ok(bytes)
    }

    pub fn read_text(&self, limit: usize) -> Result<String, Failure> {
        match self.read(limit)? {
            bytes if bytes.len() > limit => Err(self.fault(format!("more than {limit} bytes"))),
            bytes => String::from_utf8(bytes).map_err(|cause| self.fault(cause)),
        }
    }

    pub fn fault(&self, cause: impl Display) -> Failure {
        Failure::Message(format!("{}: {cause}", self.name()))
    }

    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| path.as_os_str() != "-")
    }
}

/// Windows programs begin a UTF-8 file with this mark.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

//! What an answer is checked against: the records, the question and the verdicts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use claimdown::{Error, Sources, Verdict};
use clap::Args;

use crate::Failure;
use crate::file::without_bom;

/// By the ids of statements.
type Verdicts = BTreeMap<String, Verdict>;

#[derive(Args)]
pub struct SourceArgs {
    /// The records that may be cited: [{"id": 1, "title": "...", "url": "...", "text": "..."}]
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,
    /// Name the records by opaque handles, made from this; use a fresh seed for each request
    #[arg(long, value_name = "SEED", requires = "sources")]
    handles: Option<String>,
}

#[derive(Args)]
pub struct GroundingArgs {
    #[command(flatten)]
    records: SourceArgs,
    /// What the user asked; its figures and quotations count as known
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    question: Option<String>,
    /// Your verifier's verdicts on statements: {"ID": "supported" | "contradicted" | "not_found"}
    #[arg(long, value_name = "FILE")]
    verdicts: Option<PathBuf>,
}

/// A part that is `None` was not given.
#[derive(Clone)]
pub struct Grounding {
    pub records: Option<Sources>,
    pub question: Option<String>,
    pub verdicts: Option<Verdicts>,
}

impl SourceArgs {
    pub fn read(&self) -> Result<Sources, Error> {
        let sources =
            self.sources.as_ref().map(Sources::from_file).transpose()?.unwrap_or_default();
        Ok(self.handles.iter().fold(sources, |sources, seed| sources.with_handles(seed)))
    }
}

impl GroundingArgs {
    pub fn read(&self) -> Result<Grounding, Failure> {
        Ok(Grounding {
            records: Some(self.records.read()?),
            question: self.question.clone(),
            verdicts: self.verdicts.as_deref().map(read_verdicts).transpose()?,
        })
    }
}

impl Grounding {
    /// Takes the parts that it lacks from `other`.
    pub fn or(self, other: &Self) -> Self {
        Self {
            records: self.records.or_else(|| other.records.clone()),
            question: self.question.or_else(|| other.question.clone()),
            verdicts: self.verdicts.or_else(|| other.verdicts.clone()),
        }
    }

    pub fn into_sources(self) -> Sources {
        let sources = self.records.unwrap_or_default();
        let sources = self.question.into_iter().fold(sources, Sources::with_question);
        self.verdicts.into_iter().fold(sources, Sources::with_verdicts)
    }
}

fn read_verdicts(path: &Path) -> Result<Verdicts, Failure> {
    let json = std::fs::read(path).map_err(|cause| Failure::at(path, cause))?;
    serde_json::from_slice(without_bom(&json)).map_err(|cause| Failure::at(path, cause))
}

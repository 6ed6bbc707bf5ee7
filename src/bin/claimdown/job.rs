//! What one run does with each answer.

use claimdown::{Answer, Error, Format, Policy, Sources, Stream};

use crate::args::{Command, Input, Surface};

pub struct Job {
    pub policy: Policy,
    pub sources: Sources,
    pub format: Format,
    pub partial: bool,
    /// `None` for `check`.
    pub surface: Option<Surface>,
    pub shows_diagnostics: bool,
}

impl Job {
    pub fn new(command: &Command) -> Result<(Self, &Input), Error> {
        let (input, surface, shows_diagnostics) = match command {
            Command::Render { input, to } => (input, Some(*to), false),
            Command::Check { input, restricted_diagnostics } => {
                (input, None, *restricted_diagnostics)
            }
        };
        let (policy, sources) = (input.policy()?, input.sources()?);
        Ok((
            Self {
                policy,
                sources,
                format: input.from,
                partial: input.partial,
                surface,
                shows_diagnostics,
            },
            input,
        ))
    }

    pub fn answer(&self, text: &[u8], sources: &Sources, partial: bool) -> Result<Answer, Error> {
        if !partial {
            return Answer::from_bytes(self.format, text, &self.policy, sources);
        }
        let mut stream = Stream::new(self.format, &self.policy, sources)?;
        stream.push(text)?;
        Ok(stream.into_frame())
    }
}

impl Surface {
    pub fn render(self, answer: &Answer) -> String {
        match self {
            Self::Html => answer.to_html(),
            Self::Page => answer.document().to_page(),
            Self::Tree => answer.document().to_json(),
        }
    }
}

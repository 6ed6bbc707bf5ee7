//! The gate's policy file.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::CardLabels;
use super::json::{Unambiguous, digest};
use super::tool::{DeclaredTool, Effect, Tool};
use crate::config::{self, Name};
use crate::error::{Error, ErrorCode, Result};
use crate::policy::{LinkRules, Policy};

/// A compiled policy for tool calls. Clones share it, between threads too. The
/// [module's page](super) has an example.
#[derive(Clone)]
pub struct Gate(pub(super) Arc<Compiled>);

pub(super) struct Compiled {
    pub version: String,
    /// A digest of the whole file, so that any edit ends approvals, even if `version` stays.
    pub digest: String,
    pub limits: RunLimits,
    pub labels: CardLabels,
    pub tools: BTreeMap<String, Tool>,
    pub nodes: BTreeMap<String, WorkflowNode>,
    /// The names of sensitive arguments, of any tool: a refused call may name the wrong one.
    pub sensitive: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PolicyFile {
    version: Name,
    #[serde(default)]
    links: LinkRules,
    #[serde(default)]
    limits: RunLimits,
    #[serde(default)]
    labels: CardLabels,
    tools: BTreeMap<String, DeclaredTool>,
    nodes: BTreeMap<String, WorkflowNode>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RunLimits {
    pub calls_per_run: u32,
    pub argument_bytes: usize,
    pub result_bytes: usize,
    pub approval_seconds: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WorkflowNode {
    pub automatic: Vec<String>,
    pub approval: Vec<String>,
    /// Whether the node's own prompt holds private data or untrusted content.
    pub effects: Vec<Effect>,
}

impl Default for RunLimits {
    fn default() -> Self {
        Self {
            calls_per_run: 100,
            argument_bytes: 64 << 10,
            result_bytes: 64 << 10,
            approval_seconds: 900,
        }
    }
}

impl Gate {
    /// Reads a file: TOML if its name ends in `.toml`, otherwise JSON.
    ///
    /// # Errors
    /// `invalid_policy`, with the file, the place and the cause.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        config::read(path.as_ref(), ErrorCode::InvalidPolicy, Self::from_text)
    }

    /// Reads JSON.
    ///
    /// # Errors
    /// `invalid_policy`, with the place and the cause.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::from_text(json, false)
    }

    /// Reads TOML.
    ///
    /// # Errors
    /// `invalid_policy`, with the place and the cause.
    #[cfg(feature = "toml")]
    pub fn from_toml(toml: &str) -> Result<Self> {
        Self::from_text(toml, true)
    }

    /// The application's name for this revision of the policy.
    pub fn version(&self) -> &str {
        &self.0.version
    }

    /// The most bytes that a call's arguments, or its reason, may have.
    pub fn max_argument_bytes(&self) -> usize {
        self.0.limits.argument_bytes
    }

    fn from_text(text: &str, is_toml: bool) -> Result<Self> {
        fn parse<T: DeserializeOwned>(text: &str, is_toml: bool) -> Result<T> {
            config::from_text(text, is_toml, ErrorCode::InvalidPolicy)
        }
        let file = parse(text, is_toml)?;
        // Large numbers are fine here: generated schemas have bounds such as 2^63.
        let Unambiguous::<false>(mut whole) = parse(text, is_toml)?;
        whole.sort_all_objects();
        let compiled = compile(file, digest(&whole));
        compiled
            .map(|it| Self(Arc::new(it)))
            .map_err(|cause| Error::new(ErrorCode::InvalidPolicy, cause))
    }
}

impl std::fmt::Debug for Gate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Gate").field("version", &self.0.version).finish_non_exhaustive()
    }
}

fn compile(file: PolicyFile, digest: String) -> std::result::Result<Compiled, String> {
    let PolicyFile { version: Name(version), links, limits, labels, tools: declared, nodes } = file;
    let (links, mut tools, mut sensitive) = (Policy::of_links(links), BTreeMap::new(), Vec::new());
    for (name, declared) in declared {
        let paths = declared.arguments.iter().filter(|(_, rule)| rule.sensitive);
        sensitive.extend(paths.filter_map(|(path, _)| path.rsplit('.').next().map(str::to_owned)));
        let tool = Tool::compile(&name, declared, &links)
            .map_err(|cause| format!("tool `{name}`: {cause}"))?;
        tools.insert(name, tool);
    }
    for (name, node) in &nodes {
        node.validate(&tools).map_err(|cause| format!("node `{name}`: {cause}"))?;
    }
    Ok(Compiled { version, digest, limits, labels, tools, nodes, sensitive })
}

impl WorkflowNode {
    pub fn tools(&self) -> impl Iterator<Item = &String> {
        self.automatic.iter().chain(&self.approval)
    }

    fn validate(&self, tools: &BTreeMap<String, Tool>) -> std::result::Result<(), String> {
        for (index, name) in self.tools().enumerate() {
            let tool =
                tools.get(name).ok_or_else(|| format!("the tool `{name}` is not declared"))?;
            if self.tools().take(index).any(|earlier| earlier == name) {
                return Err(format!("the tool `{name}` is listed twice"));
            }
            if (tool.acts() || index >= self.automatic.len()) && tool.declared.consequence.is_none()
            {
                return Err(format!(
                    "the tool `{name}` can be held, so its review card needs a `consequence`"
                ));
            }
        }
        if self.effects.iter().any(|effect| matches!(effect, Effect::Writes | Effect::Sends)) {
            return Err("a node can only read; its tools write and send".into());
        }
        let origin = |effect: Effect| match self.tools().find(|name| tools[*name].has(effect)) {
            Some(name) => Some(format!("`{name}`")),
            None => self.effects.contains(&effect).then(|| "its own prompt".into()),
        };
        let sender = self.automatic.iter().find(|name| tools[*name].has(Effect::Sends));
        match (origin(Effect::ReadsPrivate), origin(Effect::ReadsUntrusted), sender) {
            (Some(private), Some(untrusted), Some(sender)) => Err(format!(
                "it has private data ({private}), untrusted content ({untrusted}) and automatic sending \
                 (`{sender}`), so injected text could send the data out; move the sending to `approval`"
            )),
            _ => Ok(()),
        }
    }
}

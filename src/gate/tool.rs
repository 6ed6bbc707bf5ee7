//! One tool of the policy.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Number, Value};

use super::json::Ordered;
use super::schema;
use crate::error::Error;
use crate::policy::{LinkRule, Policy, PolicyBuilder};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Effect {
    ReadsPrivate,
    ReadsUntrusted,
    Writes,
    Sends,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DeclaredTool {
    pub description: String,
    /// It has no default, so that a tool is never harmless by omission.
    pub effects: Vec<Effect>,
    pub consequence: Option<String>,
    #[serde(default)]
    pub reversible: bool,
    pub schema: Ordered,
    #[serde(default)]
    pub arguments: BTreeMap<String, ArgumentRule>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ArgumentRule {
    pub one_of: Option<Vec<Value>>,
    pub hosts: Option<Hosts>,
    pub clamp: Option<Clamp>,
    pub bound: bool,
    pub resource: bool,
    pub sensitive: bool,
    /// The schema names null for this argument, which is how generated schemas say "left out".
    #[serde(skip)]
    pub takes_null: bool,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(super) struct Hosts(pub Policy);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clamp {
    pub min: Option<Number>,
    pub max: Option<Number>,
}

pub(super) struct Tool {
    pub name: Arc<str>,
    pub declared: DeclaredTool,
    /// The schema that the model is offered, as a `Value`.
    pub offered: Value,
    pub validator: jsonschema::Validator,
}

impl TryFrom<Vec<String>> for Hosts {
    type Error = Error;

    fn try_from(hosts: Vec<String>) -> Result<Self, Self::Error> {
        let allow = |policy: PolicyBuilder, host| policy.allow(LinkRule::host(host));
        hosts.into_iter().fold(Policy::builder(), allow).build().map(Self)
    }
}

impl Tool {
    pub fn compile(name: &str, mut declared: DeclaredTool, links: &Policy) -> Result<Self, String> {
        let bound = declared.arguments.iter().filter(|(_, rule)| rule.bound);
        let bound: Vec<&str> = bound.map(|(name, _)| name.as_str()).collect();
        schema::prepare_for_model(&mut declared.schema, &bound);
        let offered = declared.schema.to_value();
        for (path, rule) in &mut declared.arguments {
            rule.resolve(path, &offered).map_err(|cause| format!("`{path}` {cause}"))?;
        }
        if declared.arguments.values().filter(|rule| rule.resource).count() > 1 {
            return Err(
                "only one argument can be a resource, since an approval names one revision".into(),
            );
        }
        let validator = schema::compile(&offered, links)?;
        Ok(Self { name: name.into(), declared, offered, validator })
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.declared.effects.contains(&effect)
    }

    pub fn acts(&self) -> bool {
        self.has(Effect::Writes) || self.has(Effect::Sends)
    }
}

impl ArgumentRule {
    /// Checks the rule against its tool's schema, since one for a misspelled argument guards nothing.
    fn resolve(&mut self, path: &str, schema: &Value) -> Result<(), &'static str> {
        let checks = self.one_of.is_some() || self.hosts.is_some() || self.clamp.is_some();
        if (self.bound || self.resource)
            && (checks || self.bound == self.resource || path.contains('.'))
        {
            return Err(
                "is set by the application, so it takes no other rule and cannot be nested",
            );
        }
        let own = schema::of_argument(schema, path);
        if own.is_empty() && !self.bound {
            return Err("has a rule, but is not among the schema's `properties`");
        }
        self.takes_null = own.into_iter().any(schema::names_null);
        match &self.clamp {
            Some(Clamp { min: None, max: None }) => Err("has a clamp with neither `min` nor `max`"),
            Some(Clamp { min: Some(min), max: Some(max) }) if min.as_f64() > max.as_f64() => {
                Err("has a clamp whose `min` is above its `max`")
            }
            _ => Ok(()),
        }
    }
}

//! One tool of the policy.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Number, Value};

use super::schema;
use crate::policy::{LinkRule, Policy};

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
pub(super) struct Declared {
    pub description: String,
    /// It has no default, so that a tool is never harmless by omission.
    pub effects: Vec<Effect>,
    pub consequence: Option<String>,
    #[serde(default)]
    pub reversible: bool,
    pub schema: Value,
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
    pub declared: Declared,
    pub validator: jsonschema::Validator,
}

impl TryFrom<Vec<String>> for Hosts {
    type Error = crate::Error;

    fn try_from(hosts: Vec<String>) -> Result<Self, Self::Error> {
        let allow = |policy: crate::PolicyBuilder, host| policy.allow(LinkRule::host(host));
        hosts.into_iter().fold(Policy::builder(), allow).build().map(Self)
    }
}

impl Tool {
    pub fn compile(name: &str, mut declared: Declared, links: &Policy) -> Result<Self, String> {
        for (path, rule) in &declared.arguments {
            rule.validate(path, &mut declared.schema)
                .map_err(|cause| format!("`{path}` {cause}"))?;
        }
        if declared.arguments.values().filter(|rule| rule.resource).count() > 1 {
            return Err(
                "only one argument can be a resource, since an approval names one revision".into(),
            );
        }
        let validator = schema::compile(&mut declared.schema, links)?;
        Ok(Self { name: name.into(), declared, validator })
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.declared.effects.contains(&effect)
    }

    pub fn acts(&self) -> bool {
        self.has(Effect::Writes) || self.has(Effect::Sends)
    }
}

impl ArgumentRule {
    /// A rule for a misspelled argument would guard nothing. A bound one leaves the schema, so that
    /// the model is not shown it.
    fn validate(&self, path: &str, schema: &mut Value) -> Result<(), &'static str> {
        let checks = self.one_of.is_some() || self.hosts.is_some() || self.clamp.is_some();
        if (self.bound || self.resource)
            && (checks || self.bound == self.resource || path.contains('.'))
        {
            return Err(
                "is set by the application, so it takes no other rule and cannot be nested",
            );
        }
        if self.bound {
            schema.get_mut("properties").and_then(Value::as_object_mut).map(|it| it.remove(path));
            if let Some(Value::Array(required)) = schema.get_mut("required") {
                required.retain(|name| name != path);
            }
            return Ok(());
        }
        let members =
            |schema| std::iter::successors(Some(schema), |it: &&Value| it.get("items")).last();
        let own = path
            .split('.')
            .try_fold(&*schema, |schema, name| members(schema)?["properties"].get(name));
        if own.is_none() {
            return Err("has a rule, but is not among the schema's `properties`");
        }
        match &self.clamp {
            Some(Clamp { min: None, max: None }) => Err("has a clamp with neither `min` nor `max`"),
            Some(Clamp { min: Some(min), max: Some(max) }) if min.as_f64() > max.as_f64() => {
                Err("has a clamp whose `min` is above its `max`")
            }
            _ => Ok(()),
        }
    }
}

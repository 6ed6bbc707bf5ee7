//! `gate`: one step of the gate for tool calls.

mod args;
mod store;

use std::io::{self, Write};
use std::time::SystemTime;

use claimdown::Policy;
use claimdown::gate::{AuditRecord, Gate, Grant, Request, Run, ToolCall, Verdict, checked_time};

pub use self::args::{EXAMPLES, GateArgs};
use self::args::{ReviewArgs, Step};
use self::store::RunFile;
use crate::{Failure, Status, described};

/// The most that is read of a call or of a tool's output.
const MAX_INPUT_BYTES: usize = 256 << 20;

/// What a step has to write.
struct StepResult {
    output: String,
    record: Option<AuditRecord>,
    status: Status,
}

pub fn run(args: &GateArgs, output: &mut impl Write) -> Result<Status, Failure> {
    // The model has read the content whatever becomes of this step, so this is saved first.
    if let Some(path) = args.run.as_ref().filter(|_| args.untrusted) {
        let (file, mut run) = RunFile::open(path)?;
        run.mark_untrusted();
        file.save(&run)?;
    }
    let gate = Gate::from_file(&args.policy)?;
    let reply = match &args.step {
        None => decide(args, &gate)?,
        Some(step) => take_step(step, args, &gate)?,
    };
    writeln!(output, "{}", reply.output)?;
    Ok(reply.status)
}

fn decide(args: &GateArgs, gate: &Gate) -> Result<StepResult, Failure> {
    // A misspelled node is the caller's mistake, and deserves more than a rejection.
    let node = args.node()?;
    gate.tools(node)?;
    // Read before the run is locked, since the other end of the pipe may need the run too.
    let json = args.file.read_text(MAX_INPUT_BYTES)?;
    let call = ToolCall::from_json(&json).map_err(|error| args.file.fault(described(&error)))?;
    let decide = |run: &mut Run, now| {
        let mut request = Request::new(node, &args.requester, now).tool_call(call);
        request = args.bind.iter().fold(request, |it, (name, value)| it.bind(name, value.as_str()));
        request = args.revision.iter().fold(request, |it, revision| it.revision(revision));
        let decision = match &args.redeem {
            Some(approval) => gate.redeem(run, approval, &request),
            None => gate.decide(run, &request),
        };
        let is_allowed = decision.verdict() == Verdict::Allow;
        Ok(StepResult {
            output: serde_json::to_string(&decision).map_err(io::Error::from)?,
            record: Some(decision.audit()),
            status: if is_allowed { Status::Clean } else { Status::Findings },
        })
    };
    in_run(args, decide)
}

fn take_step(step: &Step, args: &GateArgs, gate: &Gate) -> Result<StepResult, Failure> {
    match step {
        Step::Tools { format: Some(format) } => Ok(gate.tools_for(args.node()?, *format)?.into()),
        Step::Tools { format: None } => {
            let tools = gate.tools(args.node()?)?;
            Ok(serde_json::to_string(&tools).map_err(io::Error::from)?.into())
        }
        Step::Result(file) => Ok(gate.result(&file.read_text(MAX_INPUT_BYTES)?).into()),
        _ if args.run.is_none() => Err(Failure::Message("this step needs --run FILE".into())),
        Step::Grant { tool, resource, seconds } => in_run(args, |run, now| {
            let grant = Grant {
                resource: resource.clone(),
                revision: args.revision.clone(),
                tool: tool.clone(),
                requester: args.requester.clone(),
                expires: now.saturating_add(*seconds),
            };
            Ok(run.grant(grant).into())
        }),
        Step::Card { id, sources } => in_run(args, |run, _| {
            Ok(gate.card(run, id, &Policy::default(), &sources.read()?)?.to_page().into())
        }),
        Step::Approve(ReviewArgs { id, reviewer }) => {
            in_run(args, |run, now| Ok(gate.approve(run, id, reviewer, now)?.into()))
        }
        Step::Deny(ReviewArgs { id, reviewer }) => {
            in_run(args, |run, now| Ok(gate.deny(run, id, reviewer, now)?.into()))
        }
        Step::Report { call, execution } => {
            in_run(args, |run, now| Ok(gate.report(run, *call, *execution, now)?.into()))
        }
    }
}

/// Takes a step under the run's lock. It is logged, then saved, and only then may its reply be
/// written, which is what lets a call run. So whatever fails, nothing takes effect without its record.
fn in_run(
    args: &GateArgs,
    step: impl FnOnce(&mut Run, u64) -> Result<StepResult, Failure>,
) -> Result<StepResult, Failure> {
    let (file, mut run) = match &args.run {
        Some(path) => RunFile::open(path).map(|(file, run)| (Some(file), run))?,
        None => (None, Run::new("single")),
    };
    if args.untrusted {
        run.mark_untrusted();
    }
    let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let reply = step(&mut run, checked_time(args.now.unwrap_or(clock))?)?;
    if let Some((path, record)) = args.audit.as_ref().zip(reply.record.as_ref()) {
        if file.as_ref().is_some_and(|file| file.is_at(path)) {
            return Err(Failure::Message("--run and --audit name the same file".into()));
        }
        store::log(path, record)?;
    }
    file.map_or(Ok(()), |file| file.save(&run))?;
    Ok(reply)
}

impl GateArgs {
    fn node(&self) -> Result<&str, Failure> {
        self.node.as_deref().ok_or_else(|| Failure::Message("this step needs --node NODE".into()))
    }
}

impl From<String> for StepResult {
    fn from(output: String) -> Self {
        Self { output, record: None, status: Status::Clean }
    }
}

impl From<AuditRecord> for StepResult {
    fn from(record: AuditRecord) -> Self {
        Self { output: record.to_string(), record: Some(record), status: Status::Clean }
    }
}

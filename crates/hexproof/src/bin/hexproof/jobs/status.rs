//! `jobs status`.

use anyhow::Result;
use hexproof_solver::Leaf;
use hexproof_strategy::color_of;
use serde_json::{Value, json};

use super::folder::Folder;
use super::script::quoted;
use super::state::State;
use super::stored::write_line;
use super::survey::Survey;
use crate::Status;
use crate::output::{counted, grouped, print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

struct Task<'a> {
    number: usize,
    state: State,
    nodes: u64,
    /// Only while it is needed.
    leaf: Option<&'a Leaf>,
}

pub fn run(Arguments { folder, json }: &Arguments) -> Result<Status> {
    let survey = Survey::of(folder, folder.read_job()?, *json)?;
    survey.warn_of_refusals();
    let leaves = survey.plan.open_leaves();
    let tasks: Vec<_> =
        (1..=survey.job.tasks.len()).map(|task| Task::of(folder, &survey, &leaves, task)).collect();
    let nodes = tasks.iter().fold(survey.job.nodes, |sum, task| sum.saturating_add(task.nodes));
    let in_round = || tasks.iter().filter(|task| survey.job.current.contains(&task.number));
    let next = match survey.plan.winner() {
        Some(_) => "merge",
        None if !survey.false_claims(folder).is_empty() => "split",
        None if in_round()
            .any(|task| [State::Waiting, State::Stopped, State::Refused].contains(&task.state)) =>
        {
            "run"
        }
        None if in_round().any(|task| task.state == State::Running) => "status",
        None => "split",
    };
    if *json {
        let mut object = survey.to_json();
        (object["nodes"], object["next"]) = (json!(nodes), json!(next));
        object["tasks"] = tasks.iter().map(|task| task.to_json(&survey)).collect();
        print_json(&object)?;
    } else {
        let tally = State::ALL.iter().filter_map(|&state| {
            let count = tasks.iter().filter(|task| task.state == state).count();
            (count > 0).then(|| format!(", {count} {state}"))
        });
        let (round, count, tally) =
            (survey.job.round, counted(tasks.len(), "task"), tally.collect::<String>());
        let verdict = survey.verdict().unwrap_or("Not solved: the winner is unknown.".to_owned());
        print(&format!(
            "{}Round {round}: {count} so far{tally}. {} nodes are saved or done.\n{verdict}\n{}\n",
            table(&tasks),
            grouped(nodes),
            advise(folder, round, next)
        ))?;
    }
    Ok(Status::Done)
}

fn table(tasks: &[Task]) -> String {
    let row = |task: &Task| {
        let (Task { number, state, .. }, line) = (task, write_line(&task.leaf?.line));
        Some(format!("{number:>5}  {state:<12}{:>15}  {line}\n", grouped(task.nodes)))
    };
    match tasks.iter().filter_map(row).collect::<String>() {
        rows if rows.is_empty() => rows,
        rows => format!("{:>5}  {:<12}{:>15}  Line\n{rows}\n", "Task", "State", "Nodes"),
    }
}

fn advise(folder: &Folder, round: u32, next: &str) -> String {
    let command = format!("hexproof jobs {next} {}", quoted(&folder.path));
    let script = quoted(&folder.path.join(format!("round-{round}.sbatch")));
    match next {
        "run" => format!("Next, unless they are queued: sbatch {script}, or {command}"),
        "status" => "Next: wait for the tasks that are running.".to_owned(),
        _ => format!("Next: {command}"),
    }
}

impl<'a> Task<'a> {
    fn of(folder: &Folder, survey: &Survey, leaves: &'a [Leaf], number: usize) -> Task<'a> {
        let position = &survey.job.tasks[number - 1];
        let outcome = folder.read_outcome(number, position.size());
        let leaf = leaves.iter().find(|leaf| leaf.position == *position);
        let state = match leaf {
            _ if survey.proved.iter().any(|&(task, _)| task == number) => State::Proved,
            None => State::NotNeeded,
            _ if folder.is_running(number) => State::Running,
            _ if survey.refused.iter().any(|&(task, _)| task == number) => State::Refused,
            _ if outcome.out_of_time_in == Some(survey.job.round) => State::OutOfTime,
            _ if folder.task_file(number, "checkpoint").exists() => State::Stopped,
            _ => State::Waiting,
        };
        Task { number, state, nodes: outcome.nodes, leaf }
    }

    fn to_json(&self, survey: &Survey) -> Value {
        let proved = survey.proved.iter().find(|&&(task, _)| task == self.number);
        json!({
            "task": self.number,
            "state": self.state,
            "winner": proved.map(|(_, theorem)| color_of(theorem.player).name()),
            "nodes": self.nodes,
            "line": self.leaf.map(|leaf| write_line(&leaf.line)),
        })
    }
}

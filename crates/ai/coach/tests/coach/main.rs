mod reasons;
mod sharing;
mod support;
mod verdicts;

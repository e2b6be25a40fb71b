mod causes;
mod first_reasons;
mod puzzles;
mod reasons;
mod sharing;
mod support;
mod verdicts;

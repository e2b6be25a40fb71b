//! Another program in a seat, spoken to through the bot protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use spades_rules::{Action, View};

use crate::protocol::read_answer;
use crate::{Fault, Player};

/// More than any answer needs, and an end to output that never breaks its line.
const LONGEST_ANSWER: u64 = 1 << 20;

pub(crate) struct Outside {
    child: Child,
    requests: Sender<String>,
    answers: Receiver<Vec<u8>>,
    patience: Duration,
}

impl Outside {
    pub(crate) fn start(program: &str, args: &[String], patience: Duration) -> io::Result<Outside> {
        let mut child = Command::new(program)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.expect("both were piped");
        let (requests, to_send) = mpsc::channel::<String>();
        let (received, answers) = mpsc::channel();
        let outside = Outside { child, requests, answers, patience };
        // Pipes have no timeout, so a thread does the waiting on them.
        thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            for request in to_send {
                // A program that answered and left is judged by its answer.
                input.write_all(request.as_bytes()).ok();
                let mut answer = Vec::new();
                let read = output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut answer);
                if !matches!(read, Ok(1..)) || received.send(answer).is_err() {
                    break;
                }
            }
        })?;
        Ok(outside)
    }
}

impl Player for Outside {
    fn act(&mut self, view: &View, _: u64) -> Result<Action, Fault> {
        self.requests.send(format!("{}\n", view.to_request())).map_err(|_| Fault::Died)?;
        match self.answers.recv_timeout(self.patience) {
            Ok(answer) => read_answer(&answer, view),
            Err(RecvTimeoutError::Timeout) => Err(Fault::Stalled(self.patience)),
            Err(RecvTimeoutError::Disconnected) => Err(Fault::Died),
        }
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        // Closing its input asks it to leave; it gets a moment to finish its own writing.
        self.requests = mpsc::channel().0;
        for _ in 0..50 {
            if !matches!(self.child.try_wait(), Ok(None)) {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

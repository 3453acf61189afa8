//! The parent's handle on a child process. Nothing here waits on the child without a limit.

use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use viewscreen_markers::capture::{CaptureError, FRAME_INTERVAL};

use crate::CHILD_SUBCOMMAND;
use crate::wire::{Report, Request, read_report};

const POLL: Duration = Duration::from_millis(20);
const EXIT_LIMIT: Duration = Duration::from_secs(1);

/// How to start a child, and how patient to be with it.
pub(crate) struct Launcher {
    pub(crate) command: Box<dyn Fn() -> io::Result<Command> + Send>,
    pub(crate) frame_interval: Duration,
    pub(crate) settling: Duration,
    pub(crate) opening_limit: Duration,
    pub(crate) stall_limit: Duration,
    pub(crate) retry_pause: Duration,
}

impl Launcher {
    pub(crate) fn this_program() -> Self {
        Self {
            command: Box::new(own_command),
            frame_interval: FRAME_INTERVAL,
            settling: Duration::from_secs(2),
            opening_limit: Duration::from_secs(10),
            stall_limit: Duration::from_secs(3),
            retry_pause: Duration::from_secs(1),
        }
    }

    pub(crate) fn launch(&self, request: &Request) -> Result<Process, CaptureError> {
        let mut process = self.spawn().map_err(|error| CaptureError::CannotStart(error.to_string()))?;
        process.send(request);
        Ok(process)
    }

    fn spawn(&self) -> io::Result<Process> {
        let mut child =
            (self.command)()?.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = child.stdout.take();
        let (sender, reports) = mpsc::sync_channel(0);
        let process = Process { child, reports };
        let mut output = BufReader::new(output.ok_or(io::ErrorKind::BrokenPipe)?);
        let relay =
            move || while read_report(&mut output).is_some_and(|report| sender.send(report).is_ok()) {};
        thread::Builder::new().name("camera reports".into()).spawn(relay)?;
        Ok(process)
    }
}

fn own_command() -> io::Result<Command> {
    // The link still works after the file has been replaced by an upgrade in mid-game.
    let link =
        Some(PathBuf::from("/proc/self/exe")).filter(|link| cfg!(target_os = "linux") && link.exists());
    let mut command = Command::new(link.map_or_else(env::current_exe, Ok)?);
    command.arg(CHILD_SUBCOMMAND);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    Ok(command)
}

pub(crate) struct Process {
    child: Child,
    reports: Receiver<(Report, Vec<u8>)>,
}

impl Process {
    /// A failure means that the child has gone, which `poll` reports.
    pub(crate) fn send(&mut self, request: &Request) {
        if let (Some(input), Ok(json)) = (&mut self.child.stdin, serde_json::to_string(request)) {
            let _ = input.write_all((json + "\n").as_bytes());
        }
    }

    /// The next report, if one comes within a moment.
    pub(crate) fn poll(&mut self) -> Result<Option<(Report, Vec<u8>)>, CaptureError> {
        match self.reports.recv_timeout(POLL) {
            Ok((Report::Failed(error), _)) => Err(error),
            Ok(report) => Ok(Some(report)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let how =
                    self.await_exit().map_or("it stopped answering".to_owned(), |status| status.to_string());
                Err(CaptureError::Crashed(how))
            }
        }
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        while began.elapsed() < EXIT_LIMIT {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status);
            }
            // The child may be blocked on writing.
            self.reports.try_iter().for_each(drop);
            thread::sleep(POLL / 4);
        }
        None
    }
}

impl Drop for Process {
    /// A process stuck in the kernel outlives even a kill, and is then abandoned.
    fn drop(&mut self) {
        self.child.stdin = None;
        if self.await_exit().is_none() && self.child.kill().is_ok() {
            self.await_exit();
        }
    }
}

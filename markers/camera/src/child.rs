//! The child process. The driver stays on the calling thread, as Windows requires.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use viewscreen_markers::capture::{CameraId, CaptureError, ListedCamera, Locks};

use crate::driver::{Driver, Stream};
use crate::locks::Locker;
use crate::modes::candidates;
use crate::pixels::RawFrame;
use crate::wire::{Order, Report, Request, write_report};

/// How long the driver has to let go after the parent does. A stuck one is abandoned.
const GRACE: Duration = Duration::from_millis(700);

pub(crate) fn serve(driver: impl Driver) -> ! {
    let requests = listen();
    // nokhwa panics when a camera is dropped after most errors.
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| match requests.recv() {
        Ok(Request::List) => cameras(&driver).map(|cameras| send(&Report::Cameras(cameras), &[])),
        Ok(Request::Open(order)) => capture(&driver, &order, &requests),
        Ok(Request::Lock(_)) | Err(_) => Ok(()),
    }));
    let outcome = outcome.unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(CaptureError::Crashed(text.unwrap_or("a panic").to_owned()))
    });
    if let Err(error) = outcome {
        send(&Report::Failed(error), &[]);
    }
    process::exit(0)
}

/// Standard input closes when the parent is done or dead, and either way the camera must be freed.
fn listen() -> Receiver<Request> {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let lines = io::stdin().lines().map_while(Result::ok);
        let _ = lines.filter_map(|line| serde_json::from_str(&line).ok()).try_for_each(|r| sender.send(r));
        drop(sender);
        thread::sleep(GRACE);
        process::exit(0);
    });
    requests
}

/// A failure means that the parent has gone, which `listen` deals with.
fn send(report: &Report, bytes: &[u8]) {
    let _ = write_report(&mut io::stdout().lock(), report, bytes);
}

fn cameras(driver: &impl Driver) -> Result<Vec<ListedCamera>, CaptureError> {
    if !driver.has_permission() {
        send(&Report::AwaitingPermission, &[]);
        if !driver.ask_permission() {
            return Err(CaptureError::Denied);
        }
    }
    let mut cameras = driver.cameras()?;
    cameras.sort_by_key(|camera| camera.id.index);
    Ok(cameras)
}

/// Never another camera than the one asked for: a laptop's own would show the players, not the table.
fn find(cameras: Vec<ListedCamera>, wanted: Option<&CameraId>) -> Result<CameraId, CaptureError> {
    let camera = (cameras.into_iter())
        .filter(|camera| wanted.is_none_or(|wanted| wanted.name == camera.id.name))
        .min_by_key(|camera| (Some(&camera.id) != wanted, camera.problem.is_some()))
        .ok_or(if wanted.is_some() { CaptureError::Unplugged } else { CaptureError::NoCamera })?;
    camera.problem.map_or(Ok(camera.id), Err)
}

fn capture(driver: &impl Driver, order: &Order, requests: &Receiver<Request>) -> Result<(), CaptureError> {
    let camera = find(cameras(driver)?, order.settings.camera.as_ref())?;
    let modes = candidates(driver, camera.index, order.settings.max_height_px)?;
    let mut refusal = modes.is_empty().then(|| CaptureError::Unsupported("it lists none".to_owned()));
    for mode in modes.into_iter().filter(|mode| !order.avoid.contains(mode)) {
        send(&Report::Trying(camera.clone(), mode), &[]);
        match driver.open(camera.index, mode) {
            Ok(mut stream) => {
                let mut locker = Locker::new(order.settings.locks);
                match pump(&mut stream, &mut locker, order, requests) {
                    // A camera keeps its settings, and the next video call should find them as they were.
                    Ok(()) if order.may_lock => {
                        _ = locker.apply(stream.controls().as_deref(), Locks::default())
                    }
                    Ok(()) => {}
                    // Sent while the stream is alive, since dropping it may panic or hang.
                    Err(error) => send(&Report::Failed(error), &[]),
                }
                return Ok(());
            }
            Err(error @ CaptureError::Unsupported(_)) => refusal = refusal.or(Some(error)),
            Err(error) => return Err(error),
        }
    }
    match refusal {
        Some(error) if order.avoid.is_empty() => return Err(error),
        _ => send(&Report::OutOfModes, &[]),
    }
    Ok(())
}

/// Reads without pause until the parent is done, because drivers queue frames and give the oldest first.
fn pump(
    stream: &mut impl Stream,
    locker: &mut Locker,
    order: &Order,
    requests: &Receiver<Request>,
) -> Result<(), CaptureError> {
    let (opened, writer) = (Instant::now(), frame_writer());
    let mut pending_locks = Some(order.settings.locks);
    let (mut due, mut rate) = (opened, RateMeter::new());
    loop {
        let frame = stream.frame()?;
        let (now, frames_per_second) = (Instant::now(), rate.count());
        if now >= due && writer.try_send((frame, frames_per_second)).is_ok() {
            due = (due + order.frame_interval).max(now + order.frame_interval / 2);
        }
        match requests.try_recv() {
            Ok(Request::Lock(locks)) => pending_locks = Some(locks),
            Err(TryRecvError::Disconnected) => return Ok(()),
            Ok(_) | Err(TryRecvError::Empty) => {}
        }
        if let Some(locks) = pending_locks.take_if(|_| order.may_lock && now - opened >= order.settling) {
            send(&Report::Locking, &[]);
            send(&Report::Locks(locker.apply(stream.controls().as_deref(), locks)), &[]);
        }
    }
}

/// Takes a frame only when idle, so none waits behind a slow parent.
fn frame_writer() -> SyncSender<(RawFrame, f32)> {
    let (sender, frames) = mpsc::sync_channel::<(RawFrame, f32)>(0);
    thread::spawn(move || {
        for (frame, frames_per_second) in frames {
            send(&Report::Frame { packing: frame.packing, frames_per_second }, &frame.bytes);
        }
    });
    sender
}

/// The rate that a driver reports is nominal at best, and on Windows is wrong.
struct RateMeter {
    last: Instant,
    mean_gap_s: Option<f32>,
}

impl RateMeter {
    fn new() -> Self {
        Self { last: Instant::now(), mean_gap_s: None }
    }

    /// Notes a frame, and gives the frames a second of late.
    fn count(&mut self) -> f32 {
        let gap_s = std::mem::replace(&mut self.last, Instant::now()).elapsed().as_secs_f32();
        let mean_gap_s = self.mean_gap_s.map_or(gap_s, |mean| 0.85 * mean + 0.15 * gap_s);
        self.mean_gap_s = Some(mean_gap_s);
        1.0 / mean_gap_s.max(1e-3)
    }
}

//! `viewscreen serve`: hosts a game for phones, with no window.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use serde_json::json;
use viewscreen_engine::Case;
use viewscreen_host::session::{Saving, Session};
use viewscreen_host::store::{self, Time};
use viewscreen_host::watch::{Watcher, piece_sizes};
use viewscreen_host::{Deed, Host, Viewer};
use viewscreen_phones::{Invitation, Listen, PhoneCamera, Phones, WHAT_TO_CHECK};

use crate::settings::{self, Settings};
use crate::typed_file;

const COMMANDS: &str = "Type who, free FACTION, open (sealed bids), undo, redo, drop (the action under way), help, \
    or end (all invitations).";

#[derive(Args)]
pub(super) struct ServeArgs {
    /// A game to resume, or a case file to start from
    game: PathBuf,
    /// One of this computer's addresses. Port 0 takes a free one [default: the local network, at port 8470]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<Listen>,
    /// Have bids made openly and in turn, as the rulebooks do, and not sealed
    #[arg(long)]
    open_bids: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Table {
    host: Host,
    phones: Phones,
    settings: Settings,
    watching: Option<(PhoneCamera, Watcher)>,
    /// Sends a line that the host has typed, or none merely to wake the loop.
    wake: mpsc::Sender<Option<String>>,
}

pub(super) fn run(args: &ServeArgs) -> Result<()> {
    let folder = settings::data_folder();
    let settings = Settings::load(&folder).unwrap_or_else(|error| {
        eprintln!("viewscreen: {error:#}");
        Settings::default()
    });
    let mut host = Host::new(open(&args.game, &folder)?);
    host.prefer(settings.preferences());
    host.use_palette(settings.palette.clone());
    let (wake, woken) = mpsc::channel();
    let (invitation, ring, typed) =
        (Invitation::to(host.session(), Some(&folder)), wake.clone(), wake.clone());
    let phones =
        Phones::invite(&mut host, invitation, args.listen.unwrap_or_default(), move || _ = ring.send(None))?;
    phones.seal_choices(!args.open_bids);
    announce(&phones, host.session(), args.json)?;
    std::thread::spawn(move || {
        io::stdin().lock().lines().map_while(Result::ok).try_for_each(|it| typed.send(Some(it)))
    });

    let (mut table, began) = (Table { host, phones, settings, watching: None, wake }, Instant::now());
    loop {
        let wait = table.keep_up(began.elapsed());
        match woken.recv_timeout(wait).ok().flatten().map(|line| line.trim().to_lowercase()) {
            Some(line) if line == "end" => {
                return table.phones.end(&mut table.host).context("the invitation cannot be deleted");
            }
            Some(line) => table.obey(&line).unwrap_or_else(|error| eprintln!("{error:#}")),
            None => {}
        }
    }
}

/// A case begins a new game among the others, so that nothing that is played is lost.
fn open(path: &Path, data_folder: &Path) -> Result<Session> {
    if settings::is_toml(path) {
        let case = Case::parse(&typed_file::text(path)?).with_context(|| path.display().to_string())?;
        let name =
            format!("{} {}", Time::now().date(), path.file_stem().unwrap_or_default().to_string_lossy());
        return Ok(Session::start(&store::fresh_path(&data_folder.join("games"), &name), case.into_game()));
    }
    let session = Session::open(path)?;
    ensure!(*session.saving() != Saving::ReadOnly, "{} is open in another window", path.display());
    Ok(session)
}

fn announce(phones: &Phones, session: &Session, is_json: bool) -> Result<()> {
    let (link, mut out) = (phones.link(), io::stdout());
    if is_json {
        writeln!(out, "{}", json!({ "url": link, "game": session.path().map(Path::to_string_lossy) }))?;
    } else {
        // A terminal's own colours could be either way round, so these are set: black on white.
        let code = QrCode::new(&link).map_err(anyhow::Error::msg)?.render::<Dense1x2>().build();
        let code: String = code.lines().map(|row| format!("\x1b[30;107m{row}\x1b[0m\n")).collect();
        writeln!(out, "{link}")?;
        if io::IsTerminal::is_terminal(&out) {
            write!(out, "{code}")?;
        }
    }
    if phones.address().ip().is_loopback() {
        eprintln!(
            "Only this computer can reach that address. For phones, join their network or give --listen."
        );
    }
    let saved = session.path().map(|path| format!("The game is saved as it goes, in {}", path.display()));
    eprintln!("{}\n{COMMANDS}", session.notice().or(saved).unwrap_or_default());
    Ok(())
}

impl Table {
    /// Says how soon to call again unwoken.
    fn keep_up(&mut self, now: Duration) -> Duration {
        self.follow_camera();
        let watcher = self.watching.as_ref().map(|(_, watcher)| watcher);
        let seated = self.host.view(Viewer::Screen).position;
        let tick = self.host.tick(now, watcher);
        let serving = self.phones.serve(&mut self.host, watcher);
        tick.trouble.into_iter().for_each(|trouble| eprintln!("{trouble}"));
        self.phones
            .take_failure()
            .into_iter()
            .for_each(|it| eprintln!("The seats will not outlast a restart: {it}."));
        if self.host.view(Viewer::Screen).position.privacy.on_phones != seated.privacy.on_phones {
            self.tell_who();
        }
        tick.again_after.into_iter().chain(serving).min().unwrap_or(Duration::from_secs(5))
    }

    fn follow_camera(&mut self) {
        let (camera, state) = (self.phones.camera(), self.host.game().state());
        if camera.as_ref() == self.watching.as_ref().map(|(camera, _)| camera) {
            return;
        }
        let (sizes, wake) =
            (piece_sizes(state.config().sizes, self.settings.camera.module_mm()), self.wake.clone());
        self.watching = camera.map(|camera| {
            let watcher = Watcher::start(camera.frames.clone(), sizes, move || _ = wake.send(None));
            watcher.configure(sizes, state.config().area, self.settings.camera.photos());
            watcher.know_discs(state.catalogue(), &super::installed_looks());
            (camera, watcher)
        });
        self.host.forget_camera();
    }

    fn tell_who(&self) {
        for guest in self.phones.guests() {
            let seat = guest.role.seat().map_or("No seat", |it| self.host.game().state().side_name(it));
            eprintln!(
                "{seat}: {}",
                guest.connected_from().map_or("away".to_owned(), |ip| format!("phone at {ip}"))
            );
        }
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut submit = |deed| self.host.submit(Viewer::Screen, self.host.revision(), deed).map(drop);
        match word {
            "open" => submit(Deed::OpenSeals)?,
            "undo" => submit(Deed::Undo)?,
            "redo" => submit(Deed::Redo)?,
            "drop" => submit(Deed::Abandon)?,
            "who" => self.tell_who(),
            "free" => {
                let faction = self.host.game().state().catalogue().find_faction(rest);
                self.phones
                    .free(faction.with_context(|| format!("No Faction is called {:?}.", rest.trim()))?.id);
            }
            "help" => eprintln!("{COMMANDS}\nIf no phone connects:\n{}", WHAT_TO_CHECK.join("\n")),
            _ => bail!(COMMANDS),
        }
        Ok(())
    }
}

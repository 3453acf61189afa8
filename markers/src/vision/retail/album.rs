//! The looks that players have taught, and their file.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use glam::{Mat2, Vec2};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::features::{DISC_CELLS, Features, SIDE, centred};
use super::recognise::recognise;
use super::rim::Rim;
use crate::vision::geometry::Homography;
use crate::vision::pieces::Look;
use crate::vision::probes::Probes;
use crate::vision::scene::Scene;
use crate::vision::straighten::straighten;
use crate::{MarkerId, Picture};

const MOST_PORTRAITS: usize = 3;
const FORMAT_KEY: &str = "viewscreen-looks";
const FORMAT: &str = "1";

/// A disc from straight above, in a standard light. Clones share their work.
#[derive(Clone)]
pub struct Portrait(Arc<(Vec<[u8; 4]>, OnceLock<Features>)>);

/// What a look is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Disc(MarkerId),
    /// A coaster, the face-down stack, or whatever else is to be passed over.
    Other(u8),
}

/// A few portraits of each thing that was taught, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Album(BTreeMap<Subject, Vec<Portrait>>);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum AlbumError {
    #[error("it is damaged, or is not a file of discs' looks")]
    Unreadable,
    #[error("it was made by a later version of Viewscreen")]
    LaterFormat,
}

impl Portrait {
    /// Each cell has red, green, blue, and how surely it is clear of plastic.
    fn new(cells: Vec<[u8; 4]>) -> Self {
        Self(Arc::new((cells, OnceLock::new())))
    }

    pub(super) fn take(scene: &Scene, rim: &Rim, look: &Look) -> Self {
        static CELLS: LazyLock<Probes> = LazyLock::new(|| Probes::grid(SIDE, SIDE));
        // The rim's own size is less exact than the table's scale.
        let axes: Mat2 =
            rim.axes * (scene.sizes.disc_diameter_mm / DISC_CELLS / rim.axes.determinant().sqrt());
        let mm_from_cell = Homography::affine(axes, rim.centre + axes * centred(Vec2::ZERO));
        let colours = straighten(scene.view, scene.survey.white, &mm_from_cell, [SIDE; 2], 0.0);
        let cover = CELLS.greys(&look.cover, &look.cover_from_mm.after(&mm_from_cell));
        let is_obstructed =
            scene.survey.most_near(rim.centre, 0.6 * scene.sizes.disc_diameter_mm, |it| it.obstacle) > 0.3;
        let cell = |(at, cover): (usize, f32)| {
            let (x, y) = (at % SIDE, at / SIDE);
            let mm = || mm_from_cell.apply(Vec2::new(x as f32, y as f32));
            let obstacle = if is_obstructed { scene.survey.at(mm(), |cell| cell.obstacle) } else { 0.0 };
            let colour = colours.cell(x, y);
            [colour[0], colour[1], colour[2], ((255.0 - cover) * (1.0 - obstacle)) as u8]
        };
        Self::new(cover.into_iter().enumerate().map(cell).collect())
    }

    pub(super) fn features(&self) -> &Features {
        self.0.1.get_or_init(|| Features::of(&self.0.0))
    }

    /// The share of the disc that nothing hides.
    pub fn in_sight(&self) -> f32 {
        self.features().in_sight
    }

    pub fn picture(&self) -> Option<Picture> {
        Picture::from_rgb(SIDE, SIDE, self.0.0.iter().flat_map(|cell| &cell[..3]).copied().collect()).ok()
    }
}

/// Equal only to its own clones, which is quick to tell.
impl PartialEq for Portrait {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Portrait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Portrait")
    }
}

impl Album {
    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.0.keys().copied()
    }

    pub fn knows(&self, id: MarkerId) -> bool {
        self.0.contains_key(&Subject::Disc(id))
    }

    pub fn clearest(&self, subject: Subject) -> Option<&Portrait> {
        self.0.get(&subject)?.iter().max_by(|a, b| a.in_sight().total_cmp(&b.in_sight()))
    }

    /// Whether a subject's look is the one that it had in an earlier album, perhaps improved.
    pub(in crate::vision) fn continues(&self, earlier: &Self, subject: Subject) -> bool {
        let [old, new] = [earlier, self].map(|album| album.0.get(&subject).map_or(&[][..], Vec::as_slice));
        new.iter().any(|new| old.iter().any(|old| old.0.0 == new.0.0))
    }

    /// Does now what the first comparison would otherwise wait for.
    pub(in crate::vision) fn prepare(&self) {
        self.portraits().for_each(|(_, portrait)| _ = portrait.features());
    }

    pub(super) fn portraits(&self) -> impl Iterator<Item = (Subject, &Portrait)> {
        self.0.iter().flat_map(|(&subject, portraits)| portraits.iter().map(move |it| (subject, it)))
    }

    /// Whatever else one was taken for is forgotten, so teaching a disc again corrects it.
    pub fn teach(&mut self, lessons: impl IntoIterator<Item = (Subject, Portrait)>) {
        let lessons = Vec::from_iter(lessons);
        let mistaken = |(subject, portrait): &(Subject, Portrait)| {
            recognise(self, portrait).subject.filter(|it| it != subject)
        };
        Vec::from_iter(lessons.iter().filter_map(mistaken))
            .into_iter()
            .for_each(|subject| self.forget(subject));
        lessons.into_iter().for_each(|(subject, portrait)| self.add(subject, portrait));
    }

    /// A subject for one more thing that is no disc. When they run out, the last takes the rest.
    pub fn another_other(&self) -> Subject {
        (0..u8::MAX)
            .map(Subject::Other)
            .find(|it| !self.0.contains_key(it))
            .unwrap_or(Subject::Other(u8::MAX))
    }

    /// Keeps the newest, and the clearest of the rest.
    pub fn add(&mut self, subject: Subject, portrait: Portrait) {
        let kept = self.0.entry(subject).or_default();
        kept.retain(|other| other.0.0 != portrait.0.0);
        if kept.len() >= MOST_PORTRAITS {
            kept.sort_by(|a, b| b.in_sight().total_cmp(&a.in_sight()));
            kept.truncate(MOST_PORTRAITS - 1);
        }
        kept.push(portrait);
    }

    pub fn forget(&mut self, subject: Subject) {
        self.0.remove(&subject);
    }

    /// Gives a look to another disc. If that one had a look, the two are exchanged, so that neither is lost.
    pub fn rename(&mut self, from: Subject, to: Subject) {
        let moved = [(to, self.0.remove(&from)), (from, self.0.remove(&to))];
        self.0.extend(moved.into_iter().filter_map(|(subject, portraits)| Some((subject, portraits?))));
    }

    /// Takes the discs that it does not know from a friend's. Says how many.
    pub fn borrow_from(&mut self, friend: Self) -> usize {
        let is_new = |subject: &Subject| matches!(*subject, Subject::Disc(id) if !self.knows(id));
        let new = Vec::from_iter(friend.0.into_iter().filter(|(subject, _)| is_new(subject)));
        let count = new.len();
        self.0.extend(new);
        count
    }

    /// A safetensors file, with a tensor such as `disc/9/0` for each portrait.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let mut tensors = Vec::new();
        for (subject, portraits) in &self.0 {
            let (Subject::Disc(MarkerId(number)) | Subject::Other(number)) = subject;
            let kind = if matches!(subject, Subject::Disc(_)) { "disc" } else { "other" };
            for (index, portrait) in portraits.iter().enumerate() {
                let view =
                    TensorView::new(Dtype::U8, vec![SIDE, SIDE, 4], portrait.0.0.as_flattened()).ok()?;
                tensors.push((format!("{kind}/{number}/{index}"), view));
            }
        }
        safetensors::serialize(tensors, Some(HashMap::from([(FORMAT_KEY.to_owned(), FORMAT.to_owned())])))
            .ok()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, AlbumError> {
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(|_| AlbumError::Unreadable)?;
        let format =
            header.metadata().as_ref().and_then(|it| it.get(FORMAT_KEY)).ok_or(AlbumError::Unreadable)?;
        if format != FORMAT {
            return Err(AlbumError::LaterFormat);
        }
        let mut tensors = SafeTensors::deserialize(bytes).map_err(|_| AlbumError::Unreadable)?.tensors();
        tensors.sort_by(|a, b| a.0.cmp(&b.0));
        let mut album = Self::default();
        for (name, tensor) in tensors {
            let is_portrait = tensor.dtype() == Dtype::U8 && tensor.shape() == [SIDE, SIDE, 4];
            let subject = subject_of(&name).filter(|_| is_portrait).ok_or(AlbumError::Unreadable)?;
            album.add(subject, Portrait::new(tensor.data().as_chunks().0.to_vec()));
        }
        Ok(album)
    }
}

fn subject_of(name: &str) -> Option<Subject> {
    let (kind, rest) = name.split_once('/')?;
    let number: u8 = rest.split_once('/')?.0.parse().ok()?;
    match kind {
        "disc" => Some(Subject::Disc(MarkerId(number))),
        "other" => Some(Subject::Other(number)),
        _ => None,
    }
}

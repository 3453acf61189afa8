//! A capture device's format and rate. The v4l crate has these calls only for devices with one plane.
#![expect(unsafe_code, reason = "the kernel's calls take pointers, and its structures hold unions")]

use std::{io, mem};

use v4l::FourCC;
use v4l::buffer::Type;
use v4l::capability::Flags;
use v4l::v4l_sys::{v4l2_fmtdesc, v4l2_format, v4l2_fract, v4l2_streamparm};
use v4l::v4l2::vidioc;

// From the kernel's videodev2.h.
const FIELD_NONE: u32 = 1;
const COLORSPACE_REC709: u32 = 3;
const COLORSPACE_JPEG: u32 = 7;
const YCBCR_709: [u32; 2] = [2, 4];
const COMPOSE: u32 = 0x100;
const SET_SELECTION: vidioc::_IOC_TYPE = 0xC040_565F_u32 as vidioc::_IOC_TYPE;
const FULL_RANGE: u32 = 1;
const LIMITED_RANGE: u32 = 2;

pub(super) struct Device {
    pub(super) node: v4l::Device,
    pub(super) is_multiplanar: bool,
}

pub(super) struct Format {
    pub(super) code: FourCC,
    pub(super) size: [u32; 2],
    /// For each buffer of a frame, the bytes from one row's start to the next.
    pub(super) strides: Vec<usize>,
    /// None leaves it to the kind of pixel.
    pub(super) has_video_levels: Option<bool>,
    pub(super) is_bt709: bool,
}

impl Device {
    /// None for a node that is not a camera.
    pub(super) fn open(index: u32) -> io::Result<Option<Self>> {
        let node = v4l::Device::new(index as usize)?;
        let flags = node.query_caps()?.capabilities;
        let captures = flags.intersects(Flags::VIDEO_CAPTURE | Flags::VIDEO_CAPTURE_MPLANE);
        Ok(captures.then(|| Self { node, is_multiplanar: !flags.contains(Flags::VIDEO_CAPTURE) }))
    }

    pub(super) fn buffer_type(&self) -> u32 {
        (if self.is_multiplanar { Type::VideoCaptureMplane } else { Type::VideoCapture }) as u32
    }

    /// # Safety
    /// `T` must be the type that `request` takes, and any pointer in it must be valid.
    pub(super) unsafe fn ask<T>(&self, request: vidioc::_IOC_TYPE, argument: &mut T) -> io::Result<()> {
        // SAFETY: the caller's.
        unsafe { v4l::v4l2::ioctl(self.node.handle().fd(), request, std::ptr::from_mut(argument).cast()) }
    }

    pub(super) fn codes(&self) -> Vec<FourCC> {
        // SAFETY: zeroes are a valid description, and it is what the request takes.
        let code = |index: u32| unsafe {
            let mut described = v4l2_fmtdesc { index, type_: self.buffer_type(), ..mem::zeroed() };
            self.ask(vidioc::VIDIOC_ENUM_FMT, &mut described)
                .ok()
                .map(|()| FourCC::from(described.pixelformat))
        };
        (0..).map_while(code).collect()
    }

    pub(super) fn format(&self) -> io::Result<Format> {
        self.exchange_format(vidioc::VIDIOC_G_FMT, 0, [0; 2])
    }

    pub(super) fn set_format(&self, code: FourCC, size: [u32; 2]) -> io::Result<Format> {
        let format = self.exchange_format(vidioc::VIDIOC_S_FMT, code.into(), size)?;
        match self.fill_frame(format.size) {
            Some(drawn) if drawn != format.size => {
                self.exchange_format(vidioc::VIDIOC_S_FMT, code.into(), drawn)
            }
            _ => Ok(format),
        }
    }

    /// A device with a scaler goes on drawing into its old rectangle of the frame until it is told. Gives the size
    /// that it can reach, or none if it has no scaler.
    fn fill_frame(&self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        let mut selection = [0_u32; 16];
        selection[..7].copy_from_slice(&[Type::VideoCapture as u32, COMPOSE, 0, 0, 0, width, height]);
        // SAFETY: a `v4l2_selection` is these 16 integers: a type, a target, flags, a rectangle and nine spare.
        unsafe { self.ask(SET_SELECTION, &mut selection) }.ok().map(|()| [selection[5], selection[6]])
    }

    fn exchange_format(
        &self,
        request: vidioc::_IOC_TYPE,
        code: u32,
        [width, height]: [u32; 2],
    ) -> io::Result<Format> {
        // SAFETY: both requests take a format. It is all integers, and its two forms begin with the same four.
        unsafe {
            let mut format = v4l2_format { type_: self.buffer_type(), ..mem::zeroed() };
            let asked = &mut format.fmt.pix;
            (asked.width, asked.height, asked.pixelformat, asked.field) = (width, height, code, FIELD_NONE);
            self.ask(request, &mut format)?;
            let (one, many) = (format.fmt.pix, format.fmt.pix_mp);
            let (strides, space, matrix, range) = if self.is_multiplanar {
                let planes = many.plane_fmt.into_iter().take(many.num_planes.into());
                let strides = planes.map(|plane| plane.bytesperline as usize).collect();
                (strides, many.colorspace, many.__bindgen_anon_1.ycbcr_enc.into(), many.quantization.into())
            } else {
                (
                    vec![one.bytesperline as usize],
                    one.colorspace,
                    one.__bindgen_anon_1.ycbcr_enc,
                    one.quantization,
                )
            };
            let is_full = range == FULL_RANGE || space == COLORSPACE_JPEG;
            Ok(Format {
                code: one.pixelformat.into(),
                size: [one.width, one.height],
                strides,
                has_video_levels: (range == LIMITED_RANGE || is_full).then_some(range == LIMITED_RANGE),
                is_bt709: YCBCR_709.contains(&matrix) || (matrix == 0 && space == COLORSPACE_REC709),
            })
        }
    }

    pub(super) fn set_rate(&self, frames_per_second: u32) -> io::Result<()> {
        // SAFETY: zeroes are valid parameters, and they are what the request takes.
        unsafe {
            let mut parameters = v4l2_streamparm { type_: self.buffer_type(), ..mem::zeroed() };
            parameters.parm.capture.timeperframe =
                v4l2_fract { numerator: 1, denominator: frames_per_second };
            self.ask(vidioc::VIDIOC_S_PARM, &mut parameters)
        }
    }
}

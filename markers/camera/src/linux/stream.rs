//! The buffers that the kernel fills with frames. Closing the device stops the stream.
#![expect(unsafe_code, reason = "the kernel's calls take pointers, and its buffers are mapped")]

use std::{io, mem};

use memmap2::{MmapOptions, MmapRaw};
use v4l::memory::Memory;
use v4l::v4l_sys::{v4l2_buffer, v4l2_plane, v4l2_requestbuffers};
use v4l::v4l2::vidioc;

use super::device::Device;

const BUFFERS: u32 = 4;
// From the kernel's videodev2.h and poll.h.
const MOST_PLANES: usize = 8;
const FLAG_ERROR: u32 = 0x40;
const POLLIN: i16 = 1;

/// For each buffer, its planes.
pub(super) struct Buffers(Vec<Vec<MmapRaw>>);

/// What the kernel says of one buffer, in the same form whether it has one plane or several.
struct Described {
    index: u32,
    is_damaged: bool,
    planes: Vec<v4l2_plane>,
}

fn exchange(device: &Device, request: vidioc::_IOC_TYPE, index: u32) -> io::Result<Described> {
    // SAFETY: these requests take a buffer, zeroes are valid, and `planes` outlives the call.
    unsafe {
        let mut planes: [v4l2_plane; MOST_PLANES] = mem::zeroed();
        let (type_, memory) = (device.buffer_type(), Memory::Mmap as u32);
        let mut buffer = v4l2_buffer { index, type_, memory, ..mem::zeroed() };
        if device.is_multiplanar {
            (buffer.m.planes, buffer.length) = (planes.as_mut_ptr(), MOST_PLANES as u32);
        }
        device.ask(request, &mut buffer)?;
        if !device.is_multiplanar {
            (planes[0].m.mem_offset, planes[0].length) = (buffer.m.offset, buffer.length);
            (planes[0].bytesused, buffer.length) = (buffer.bytesused, 1);
        }
        let planes = planes.into_iter().take(buffer.length as usize).collect();
        Ok(Described { index: buffer.index, is_damaged: buffer.flags & FLAG_ERROR != 0, planes })
    }
}

impl Buffers {
    pub(super) fn start(device: &Device) -> io::Result<Self> {
        let (mut type_, memory) = (device.buffer_type(), Memory::Mmap as u32);
        // SAFETY: zeroes are valid, and it is what the request takes.
        let count = unsafe {
            let mut wanted = v4l2_requestbuffers { count: BUFFERS, type_, memory, ..mem::zeroed() };
            device.ask(vidioc::VIDIOC_REQBUFS, &mut wanted).map(|()| wanted.count)?
        };
        let mut buffers = Vec::new();
        for index in 0..count {
            let map = |plane: &v4l2_plane| {
                // SAFETY: the kernel gives an offset for a buffer that is to be mapped.
                let offset = unsafe { plane.m.mem_offset };
                MmapOptions::new()
                    .offset(offset.into())
                    .len(plane.length as usize)
                    .map_raw(device.node.handle().fd())
            };
            let described = exchange(device, vidioc::VIDIOC_QUERYBUF, index)?;
            buffers.push(described.planes.iter().map(map).collect::<io::Result<_>>()?);
            exchange(device, vidioc::VIDIOC_QBUF, index)?;
        }
        // SAFETY: the request takes the type of the buffers.
        unsafe { device.ask(vidioc::VIDIOC_STREAMON, &mut type_) }.map(|()| Self(buffers))
    }

    /// Waits for a frame, and lends the filled part of each plane. A frame that the driver calls damaged has none.
    pub(super) fn next<T>(&self, device: &Device, read: impl FnOnce(Vec<&[u8]>) -> T) -> io::Result<T> {
        let described = loop {
            let waited = device.node.handle().poll(POLLIN, -1);
            match waited.and_then(|_| exchange(device, vidioc::VIDIOC_DQBUF, 0)) {
                Err(error)
                    if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                described => break described?,
            }
        };
        let maps = self.0.get(described.index as usize).filter(|_| !described.is_damaged);
        let filled = maps.into_iter().flatten().zip(&described.planes).map(|(map, plane)| {
            // SAFETY: the kernel does not write to a buffer until it is queued again.
            let bytes = unsafe { std::slice::from_raw_parts(map.as_ptr(), map.len()) };
            bytes.get(plane.data_offset as usize..map.len().min(plane.bytesused as usize)).unwrap_or_default()
        });
        let result = read(filled.collect());
        exchange(device, vidioc::VIDIOC_QBUF, described.index).map(|_| result)
    }
}

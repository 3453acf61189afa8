//! Frames as AVFoundation hands them to a queue of its own.
#![expect(unsafe_code, reason = "every AVFoundation call is unsafe")]

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use dispatch2::{DispatchQueue, DispatchRetained};
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, ProtocolObject};
use objc2::{AnyThread, DefinedClass, define_class, msg_send};
use objc2_av_foundation::{
    AVCaptureConnection, AVCaptureOutput, AVCaptureVideoDataOutput,
    AVCaptureVideoDataOutputSampleBufferDelegate,
};
use objc2_core_media::CMSampleBuffer;
use objc2_core_video::{
    CVPixelBufferGetBaseAddress, CVPixelBufferGetBytesPerRow, CVPixelBufferGetHeight,
    CVPixelBufferGetPixelFormatType, CVPixelBufferGetWidth, CVPixelBufferLockBaseAddress,
    CVPixelBufferLockFlags, CVPixelBufferUnlockBaseAddress, kCVPixelBufferHeightKey,
    kCVPixelBufferPixelFormatTypeKey, kCVPixelBufferWidthKey, kCVPixelFormatType_422YpCbCr8,
};
use objc2_foundation::{NSDictionary, NSNumber, NSObject, NSObjectProtocol, NSString};

use crate::pixels::{Encoding, Packing, RawFrame};

/// How often a silent camera is asked whether it is still there.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Frames {
    pub(super) output: Retained<AVCaptureVideoDataOutput>,
    received: Receiver<RawFrame>,
    /// The output does not own these.
    _delegate: (Retained<Delegate>, DispatchRetained<DispatchQueue>),
}

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and the sender may be used from any thread.
    #[unsafe(super(NSObject))]
    #[name = "ViewscreenFrameDelegate"]
    #[ivars = SyncSender<RawFrame>]
    struct Delegate;

    unsafe impl NSObjectProtocol for Delegate {}

    unsafe impl AVCaptureVideoDataOutputSampleBufferDelegate for Delegate {
        #[unsafe(method(captureOutput:didOutputSampleBuffer:fromConnection:))]
        fn did_output(&self, _output: &AVCaptureOutput, sample: &CMSampleBuffer, _from: &AVCaptureConnection) {
            // A frame that finds another waiting is dropped.
            copy_of(sample).into_iter().for_each(|frame| _ = self.ivars().try_send(frame));
        }
    }
);

impl Frames {
    /// Without a size, macOS scales the picture to the session's preset.
    pub(super) fn of_size([width, height]: [u32; 2]) -> Self {
        let (sender, received) = mpsc::sync_channel(1);
        let queue = DispatchQueue::new("app.viewscreen.frames", None);
        let numbers = [kCVPixelFormatType_422YpCbCr8, width, height].map(NSNumber::new_u32);
        let values: [&AnyObject; 3] = numbers.each_ref().map(|number| number.as_ref());
        // SAFETY: the keys are the framework's constants, each takes a number, and the queue is serial.
        unsafe {
            let delegate: Retained<Delegate> = msg_send![super(Delegate::alloc().set_ivars(sender)), init];
            let keys = [kCVPixelBufferPixelFormatTypeKey, kCVPixelBufferWidthKey, kCVPixelBufferHeightKey];
            let keys: [&NSString; 3] = keys.map(AsRef::as_ref);
            let output = AVCaptureVideoDataOutput::new();
            output.setVideoSettings(Some(&NSDictionary::from_slices(&keys, &values)));
            output.setSampleBufferDelegate_queue(Some(ProtocolObject::from_ref(&*delegate)), Some(&queue));
            Self { output, received, _delegate: (delegate, queue) }
        }
    }

    /// None once the camera has gone.
    pub(super) fn next(&self, is_connected: impl Fn() -> bool) -> Option<RawFrame> {
        loop {
            match self.received.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) if is_connected() => {}
                frame => return frame.ok(),
            }
        }
    }
}

fn copy_of(sample: &CMSampleBuffer) -> Option<RawFrame> {
    // SAFETY: while it is locked, a buffer of this format is one plane of `height` rows, `stride` bytes apart.
    unsafe {
        let pixels = sample.image_buffer()?;
        let is_as_asked = CVPixelBufferGetPixelFormatType(&pixels) == kCVPixelFormatType_422YpCbCr8;
        if !is_as_asked || CVPixelBufferLockBaseAddress(&pixels, CVPixelBufferLockFlags::ReadOnly) != 0 {
            return None;
        }
        let (start, stride) = (CVPixelBufferGetBaseAddress(&pixels), CVPixelBufferGetBytesPerRow(&pixels));
        let (width, height) = (CVPixelBufferGetWidth(&pixels), CVPixelBufferGetHeight(&pixels));
        let frame = (!start.is_null()).then(|| {
            let bytes = std::slice::from_raw_parts(start.cast::<u8>(), stride * height);
            RawFrame::unpadded(
                Packing::usual([width as u32, height as u32], Encoding::Uyvy),
                &[(bytes, stride)],
            )
        });
        CVPixelBufferUnlockBaseAddress(&pixels, CVPixelBufferLockFlags::ReadOnly);
        frame
    }
}

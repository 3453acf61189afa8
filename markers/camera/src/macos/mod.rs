//! Cameras on macOS. nokhwa asks for permission, and AVFoundation does the rest.
//!
//! nokhwa pairs one format with another's rate, which throws. It also misses USB cameras before macOS 14,
//! rejects a camera for one unknown format, and lets the session override the rate.

#[cfg(target_os = "macos")]
mod device;
mod formats;
#[cfg(target_os = "macos")]
mod frames;

#[cfg(target_os = "macos")]
pub(crate) use device::AvFoundation;

//! What a driver's errors mean.

use viewscreen_markers::capture::CaptureError;

/// nokhwa gives its causes only as text. System messages are translated, so codes are matched too.
pub(crate) fn cause_of(text: &str) -> CaptureError {
    let lower = text.to_lowercase();
    let mentions = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
    if mentions(&["(os error 13)", "(os error 1)", "0x80070005", "denied", "not authorized"]) {
        CaptureError::Denied
    } else if mentions(&[
        "(os error 16)",
        "0xc00d3704",
        "0xc00d3ea3",
        "0x80070020",
        "in use",
        "lock rejected",
    ]) {
        CaptureError::Busy
    } else if mentions(&["(os error 19)", "(os error 2)", "(os error 6)", "0xc00d3ea2", "0xc00dabe0"])
        || [": no device", ": not found", ": device is null"].iter().any(|sign| lower.ends_with(sign))
    {
        CaptureError::Unplugged
    } else if mentions(&["fufill", "fulfill", "unsupported", "not whole number", "rejected"]) {
        CaptureError::Unsupported(text.to_owned())
    } else {
        CaptureError::Driver(text.to_owned())
    }
}

/// Whether another resolution or format might do better.
pub(crate) fn may_be_the_modes_fault(error: &CaptureError) -> bool {
    matches!(
        error,
        CaptureError::Stalled
            | CaptureError::Garbled
            | CaptureError::Unsupported(_)
            | CaptureError::Crashed(_)
            | CaptureError::Driver(_)
    )
}

#[cfg(test)]
mod tests {
    use super::CaptureError::*;
    use super::cause_of;

    #[test]
    fn each_systems_words_give_the_cause() {
        for (text, cause) in [
            ("Could not open device 0: V4L2 Error: Permission denied (os error 13)", Denied),
            ("Could not open device stream: Périphérique ou ressource occupé (os error 16)", Busy),
            ("Could not capture frame: No such device (os error 19)", Unplugged),
            ("Could not open device 1: No device", Unplugged),
            ("Could not open device 1: Not Found", Unplugged),
            ("Could not open device 0: Zugriff verweigert (0x80070005)", Denied),
            ("Could not capture frame: Hardware MFT failed to start streaming (0xC00D3704)", Busy),
            ("Could not initialize AVFoundation: Already in use", Busy),
        ] {
            assert_eq!(cause_of(text), cause, "{text}");
        }
        assert!(matches!(cause_of("Framerate not whole number: 15 / 2"), Unsupported(_)));
        assert!(matches!(cause_of("CameraFormat: Not Found/Rejected/Unsupported"), Unsupported(_)));
        assert!(matches!(cause_of("No space left on device (os error 28)"), Driver(_)));
    }
}

//! An ioctl's number holds its argument's size, so a wrong layout breaks every camera.

#![cfg(target_os = "linux")]

use std::io::Write;
use std::mem::{align_of, offset_of, size_of};
use std::process::{Command, Stdio};

use v4l2_sys_mit::*;

/// C expressions, each with the value that it has in Rust.
macro_rules! layouts {
    ($($name:ident { $($field:ident)* })*) => {
        [$(
            (concat!("sizeof(struct ", stringify!($name), ")"), size_of::<$name>()),
            (concat!("_Alignof(struct ", stringify!($name), ")"), align_of::<$name>()),
            $((
                concat!("offsetof(struct ", stringify!($name), ", ", stringify!($field), ")"),
                offset_of!($name, $field),
            ),)*
        )*]
    };
}

#[test]
fn layouts_match_the_kernel_headers() {
    let layouts = layouts! {
        v4l2_audio {} v4l2_audioout {} v4l2_crop {} v4l2_cropcap {} v4l2_edid {} v4l2_enc_idx {}
        v4l2_encoder_cmd {} v4l2_exportbuffer {} v4l2_framebuffer {} v4l2_frequency {} v4l2_input {}
        v4l2_jpegcompression {} v4l2_modulator {} v4l2_output {} v4l2_outputparm {} v4l2_queryctrl {}
        v4l2_sliced_vbi_cap {} v4l2_standard {} v4l2_tuner {}
        timeval { tv_sec tv_usec }
        v4l2_buffer { index bytesused flags field timestamp sequence memory m length }
        v4l2_capability { driver card bus_info version capabilities device_caps }
        v4l2_captureparm { capability capturemode timeperframe }
        v4l2_control { id value }
        v4l2_ext_control { id size }
        v4l2_ext_controls { count error_idx controls }
        v4l2_fmtdesc { index flags description pixelformat }
        v4l2_format { fmt }
        v4l2_fract { numerator denominator }
        v4l2_frmivalenum { index pixel_format width height reserved }
        v4l2_frmsizeenum { index pixel_format reserved }
        v4l2_pix_format { width height pixelformat field bytesperline sizeimage colorspace quantization }
        v4l2_pix_format_mplane { width height pixelformat field colorspace plane_fmt num_planes quantization }
        v4l2_plane { bytesused length m data_offset }
        v4l2_plane_pix_format { bytesperline }
        v4l2_query_ext_ctrl { id name minimum maximum step default_value flags }
        v4l2_querymenu { id index reserved }
        v4l2_requestbuffers { count memory }
        v4l2_streamparm { parm }
    };
    let mut source = String::from("#include <stddef.h>\n#include <linux/videodev2.h>\n");
    for (expression, value) in layouts {
        source += &format!("_Static_assert({expression} == {value}, \"{expression} is {value} in Rust\");\n");
    }

    let mut compiler = Command::new("cc")
        .args(["-fsyntax-only", "-x", "c", "-"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("a C compiler named cc");
    compiler.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = compiler.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

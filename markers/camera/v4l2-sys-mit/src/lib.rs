//! Stands in for the published `v4l2-sys-mit`, whose build script needs libclang. See README.md.

#![cfg(target_os = "linux")]
#![allow(clippy::all, non_camel_case_types, non_snake_case, non_upper_case_globals)]

include!("bindings.rs");

//! Windows gives a console to a program that is started from the desktop, and closing that would end the game.
//!
//! A program built without one would not print in a terminal, or be waited for there. So this one lets go of a
//! console that is its own, and from Windows 11 24H2 its manifest keeps one from being made.
#![allow(unsafe_code)]

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

pub(crate) fn close_if_alone() {
    let mut processes = [0; 2];
    // SAFETY: the length given is the buffer's, and FreeConsole takes nothing.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}

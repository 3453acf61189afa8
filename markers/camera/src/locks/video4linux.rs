//! Locks on Linux. nokhwa's `Focus` and `Exposure` name other controls than these, which USB cameras lack.

use super::{Controls, Setting};

/// A device's controls, by their Video4Linux ids.
pub(crate) trait Registers {
    fn get(&self, id: u32) -> Option<i64>;
    fn set(&self, id: u32, value: i64) -> Option<()>;
}

/// The two controls of one setting.
pub(crate) struct Pair {
    pub mode_id: u32,
    pub value_id: u32,
    pub manual: i64,
    /// Cameras differ in which they have.
    automatic: &'static [i64],
}

pub(crate) const FOCUS: Pair = Pair { mode_id: 0x9a090c, value_id: 0x9a090a, manual: 0, automatic: &[1] };
pub(crate) const EXPOSURE: Pair =
    Pair { mode_id: 0x9a0901, value_id: 0x9a0902, manual: 1, automatic: &[3, 0] };

fn pair(setting: Setting) -> Pair {
    match setting {
        Setting::Focus => FOCUS,
        Setting::Exposure => EXPOSURE,
    }
}

impl<R: Registers> Controls for R {
    fn is_locked(&self, setting: Setting) -> Option<bool> {
        Some(self.get(pair(setting).mode_id)? == pair(setting).manual)
    }

    fn set_locked(&self, setting: Setting, is_locked: bool) -> Option<()> {
        let Pair { mode_id, value_id, manual, automatic } = pair(setting);
        if !is_locked {
            return automatic.iter().find_map(|&mode| self.set(mode_id, mode));
        }
        // Some cameras jump to their last manual value, so the automatic one is written back.
        let value = self.get(value_id);
        self.set(mode_id, manual)?;
        value.and_then(|value| self.set(value_id, value));
        Some(())
    }
}

#[cfg(target_os = "linux")]
impl Registers for v4l::Device {
    fn get(&self, id: u32) -> Option<i64> {
        match self.control(id).ok()?.value {
            v4l::control::Value::Integer(value) => Some(value),
            v4l::control::Value::Boolean(value) => Some(value.into()),
            _ => None,
        }
    }

    /// The kernel takes switches and menus as integers too.
    fn set(&self, id: u32, value: i64) -> Option<()> {
        self.set_control(v4l::Control { id, value: v4l::control::Value::Integer(value) }).ok()
    }
}

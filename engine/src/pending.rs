//! Actions whose rules are not in yet.

macro_rules! pending {
    ($($kind:ident),*) => {$(
        impl $crate::procedure::Procedure for $kind {
            fn timing(&self, _: &$crate::State, _: $crate::FactionId) -> $crate::procedure::Timing {
                $crate::procedure::Timing::Table
            }
            fn judge(&self, _: &$crate::State, _: $crate::FactionId) -> $crate::procedure::Judged {
                $crate::procedure::refuse("pending", "This action is not refereed yet.")
            }
            fn perform(&self, _: &mut $crate::procedure::Cx<'_>, _: $crate::FactionId) -> $crate::procedure::Flow {
                Ok(())
            }
            fn label(&self, _: &$crate::State, _: $crate::FactionId) -> String {
                stringify!($kind).to_owned()
            }
            fn candidates(_: &$crate::State, _: $crate::FactionId) -> Vec<Self> {
                Vec::new()
            }
        }
    )*};
}
pub(crate) use pending;

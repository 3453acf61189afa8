mod following;
mod hidden_truth;
mod laying_out;
pub(crate) mod staged;
mod staleness;
mod studio;

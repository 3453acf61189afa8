mod hidden_truth;
mod laying_out;
mod staleness;
mod studio;

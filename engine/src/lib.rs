//! The rules of Star Trek: Ascendancy.

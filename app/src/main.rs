fn main() -> std::process::ExitCode {
    viewscreen::run()
}

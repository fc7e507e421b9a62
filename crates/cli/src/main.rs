//! `generals`: plays, compares, studies and tunes Generals bots.

fn main() -> std::process::ExitCode {
    generals_cli::run([])
}

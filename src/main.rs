fn main() -> std::process::ExitCode {
    steerlab::command_line()
}

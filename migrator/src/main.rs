fn main() -> std::process::ExitCode {
    graphshift::cli::main()
}

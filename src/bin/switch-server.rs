fn main() -> std::process::ExitCode {
    switch_game::server::main()
}

fn main() -> std::process::ExitCode {
    switch_game::client::main()
}

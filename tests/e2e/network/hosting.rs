//! Starting and stopping the server, and stopping a client.

use crate::harness::{Machine, Process, Server};

#[test]
fn a_busy_port_is_named_with_the_way_out_and_a_killed_servers_port_is_free_at_once() {
    let machine = Machine::new();
    let mut server = machine.server(&format!("--listen {}:0", Server::own_ip()));
    let _ann = machine.seat(&server, "Ann");
    let listen = format!("--listen {server}");
    let refusal = Process::spawn(&mut machine.server_command(&listen)).wait().failed("--listen");
    assert!(refusal.contains(&server.to_string()));
    server.kill();
    let restarted = machine.server(&listen);
    machine.seat(&restarted, "Bo");
}

#[test]
fn the_web_page_is_served_unless_it_is_switched_off() {
    use std::io::{Read, Write};

    let machine = Machine::new();
    for options in ["", "--web 127.0.0.1:0"] {
        let server = machine.server(options);
        let line = server.expect("web page at http://");
        let host = line.rsplit_once("//").unwrap().1.trim_end_matches('/');
        let mut browser = std::net::TcpStream::connect(host).unwrap();
        let mut page = Vec::new();
        write!(browser, "GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        browser.read_to_end(&mut page).unwrap();
        assert!(page.starts_with(b"HTTP/1.1 200"));
    }
    let server = machine.server("--no-web");
    machine.seat(&server, "Ann");
    server.expect("joined");
    assert!(!server.lines().concat().contains("web page"));
}

#[test]
fn with_lobby_a_client_takes_no_seat() {
    let machine = Machine::new();
    let server = machine.server("");
    let ann = machine.client(&server, "Ann", "--lobby");
    ann.expect("You are in the lobby");
    machine.client(&server, "Bo", "").expect("You are in seat 1 at table 1");
}

#[cfg(unix)]
mod unix {
    use std::process::Stdio;

    use crate::harness::{CLIENT, Machine, Process, SERVER, Server, Terminal};

    #[test]
    fn a_stopped_server_tells_its_players_who_exit_non_zero() {
        for signal in ["INT", "TERM", "HUP"] {
            let machine = Machine::new();
            let mut server = machine.server("--players 2 --pace 1h");
            let mut clients = ["Ann", "Bo", "Cy"].map(|name| machine.seat(&server, name));
            clients[0].expect("Your hand:");
            clients[1].close_input();
            server.signal(signal);
            for client in &mut clients {
                client.wait().failed("the host stopped the server");
            }
            assert!(
                server
                    .wait()
                    .succeeded()
                    .last()
                    .unwrap()
                    .ends_with("stopped; running games go on at the next start")
            );
        }
    }

    #[test]
    fn a_stopped_client_frees_its_seat_and_its_name() {
        let machine = Machine::new();
        let server = machine.server("");
        let ann = machine.seat(&server, "Ann");
        for signal in ["INT", "TERM"] {
            let elsewhere = Machine::new();
            let mut bo = elsewhere.seat(&server, "Bo");
            bo.signal(signal);
            bo.wait().succeeded();
            ann.expect("Bo has left");
        }
    }

    #[test]
    fn a_client_whose_output_is_blocked_can_still_be_stopped() {
        let machine = Machine::new();
        let server = machine.server("--players 2 --rounds 1000 --pace 0s");
        let (_unread, writer) = std::io::pipe().unwrap();
        let mut command = machine.command(CLIENT, &format!("{server} --name Ann"));
        let mut ann = Process::spawn_with(&mut command, Stdio::piped(), writer.into());
        machine.seat(&server, "Bo").expect("Winner is: ");
        ann.signal("TERM");
        assert!(ann.wait().code.is_some());
    }

    #[test]
    fn the_server_serves_from_the_background_of_a_shell() {
        let machine = Machine::new();
        let job = "\"$0\" --listen 127.0.0.1:0 & trap 'kill $!' HUP; read line; kill $!; wait $!";
        let mut shell = Terminal::spawn(machine.command("sh", "-mc").args([job, SERVER]), 120);
        machine.seat(Server::address_in(&shell.expect("listening on ")), "Ann");
        shell.expect("joined");
        shell.press("\r");
        assert_eq!(shell.wait(), 0);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn with_their_input_closed_the_server_and_a_waiting_client_use_no_processor() {
        let machine = Machine::new();
        let server =
            Process::spawn_with(&mut machine.server_command(""), Stdio::null(), Stdio::piped());
        let mut ann = machine.seat(Server::address_in(&server.expect("listening on ")), "Ann");
        ann.close_input();
        let ticks = |process: &Process| -> u64 {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
        };
        let before = ticks(&server) + ticks(&ann);
        // This is the span that is measured. A busy loop would take up to 70 ticks of it.
        std::thread::sleep(std::time::Duration::from_millis(700));
        assert!(ticks(&server) + ticks(&ann) - before <= 4);
    }
}

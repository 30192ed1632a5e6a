//! Machines with networks of their own, so that nothing a test sends can reach a real one.

use super::{Machine, Process};

/// Says when the namespace exists, and keeps it until its input ends.
const HOLD: &str = "echo ready && exec cat";

impl Machine {
    /// A machine that has only loopback. `None`, for a skipped test, where the system forbids it.
    pub fn isolated() -> Option<Self> {
        const UNSHARE: &str = "--user --map-root-user --net";
        let machine = Self::new();
        let mut trial = machine.command("unshare", UNSHARE);
        let trial = trial.args(["sh", "-c", "ip link set lo up && nft list ruleset"]).output();
        if !trial.as_ref().is_ok_and(|trial| trial.status.success()) {
            let why = format!("network namespaces need unshare, ip and nft: {trial:?}");
            assert!(std::env::var_os("SWITCH_REQUIRE_NAMESPACES").is_none(), "{why}");
            // Unlike `eprintln!`, this is shown for a test that passes.
            let notice = format!("skipped {}: {why}\n", std::thread::current().name()?);
            std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
            return None;
        }
        Some(machine.unshare(UNSHARE))
    }

    /// Another isolated machine, which can be [linked](Machine::link) to this one.
    pub fn neighbour(&self) -> Self {
        assert!(self.network.is_some());
        self.unshare("--net")
    }

    fn unshare(&self, flags: &str) -> Self {
        let holder = Process::spawn(self.command("unshare", flags).args(["sh", "-c", HOLD]));
        holder.expect("ready");
        let mut machine = Self::new();
        machine.network = Some(holder);
        machine.configure("ip link set lo up");
        machine
    }

    /// Runs a shell script as the root of this machine's own network.
    #[track_caller]
    pub fn configure(&self, script: &str) -> Vec<String> {
        assert!(self.network.is_some(), "this would change the real network");
        Process::spawn(self.command("sh", "-ec").arg(script)).finish().succeeded()
    }

    /// A cable with the name `interface` at both ends. This end is `subnet`.1, and the other .2.
    pub fn link(&self, other: &Self, interface: &str, subnet: &str) {
        let far = other.network.as_ref().unwrap().id();
        self.configure(&format!("ip link add {interface} type veth peer {interface} netns {far}"));
        for (machine, host) in [(self, 1), (other, 2)] {
            machine.configure(&format!(
                "ip address add {subnet}.{host}/24 dev {interface}; ip link set {interface} up"
            ));
        }
        for machine in [self, other] {
            let state = || machine.configure(&format!("ip link show {interface}")).concat();
            super::eventually("the link", || state().contains("state UP").then_some(()));
        }
    }

    /// Silently drops the arriving packets that fit an nftables `rule`, such as `tcp dport 5252`.
    pub fn drop_packets(&self, rule: &str) {
        self.configure(&format!(
            "nft add table inet wall
             nft add chain inet wall in '{{ type filter hook input priority 0; }}'
             nft add rule inet wall in {rule} drop"
        ));
    }
}

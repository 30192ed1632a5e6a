"""What the benchmarks share. Linux only; all traffic stays on 127.0.0.1."""

"""Each feature, small and large, timed through the real programs."""

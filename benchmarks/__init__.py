"""Speed and accuracy, as ratios to a peer or a baseline in the same run. Run with `python -m benchmarks`."""

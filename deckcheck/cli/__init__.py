"""The command line: commands read arguments and call one job, and views show its result."""

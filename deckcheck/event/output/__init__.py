"""What an event writes into its folder."""

"""What a user does. The commands, the builder and the public functions all go through here."""

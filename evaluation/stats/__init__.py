"""Arrays and counts in, frozen results out. No wording, no charts, no input or output."""

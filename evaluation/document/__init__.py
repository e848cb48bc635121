"""What is shown, in no format: sections, charts, tables, measures and checks."""

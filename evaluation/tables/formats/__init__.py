"""A reader for each file format, which gives cells under their headings."""

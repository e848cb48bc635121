"""The audience's vocabulary, and how numbers and names are spelled."""

"""One column, or two, described. A column is an array of floats: NaN is a blank, and a category is its code."""

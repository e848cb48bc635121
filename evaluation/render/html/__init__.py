"""Pages, presenter mode and the web page."""

"""Plotly charts of the file itself."""

"""Figures in a text, held to source files and to the output of runs."""

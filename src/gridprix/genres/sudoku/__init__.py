"""Sudoku, and its variants."""

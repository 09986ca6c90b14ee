"""Vocabulary, one table for each human language."""

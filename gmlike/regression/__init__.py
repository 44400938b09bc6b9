"""Traces: recording what a game does, and playing its inputs again."""

"""Runs round robins and Swiss tournaments."""

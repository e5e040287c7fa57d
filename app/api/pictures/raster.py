"""Runs in the painter's process, so it imports nothing but resvg."""

from resvg_py import svg_to_bytes


def png_of(drawing: str) -> bytes:
    return svg_to_bytes(svg_string=drawing, skip_system_fonts=True)

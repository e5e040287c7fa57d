"""Turns drawings and texts into pixels. Only a helper process calls this, and loads its libraries."""


def png_of(drawing: str) -> bytes:
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg_string=drawing, skip_system_fonts=True)


def qr_rows(text: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix_iter()]

"""PNG files: their size without decoding them, and frames cut from a strip."""

from __future__ import annotations

import io
import zlib
from dataclasses import dataclass

from gmlike.assets import File
from gmlike.errors import InputError, Place

_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def png_size(data: bytes) -> tuple[int, int]:
    """A PNG's width and height. ValueError says why the data is not a whole PNG."""
    if not data.startswith(_SIGNATURE) or data[12:16] != b"IHDR":
        raise ValueError("is not a PNG image")
    # Each chunk is a length, a type, data, and a checksum of the last two.
    offset, kind = len(_SIGNATURE), b""
    while kind != b"IEND":
        end = offset + 8 + int.from_bytes(data[offset : offset + 4])
        if end + 4 > len(data) or zlib.crc32(data[offset + 4 : end]) != int.from_bytes(data[end : end + 4]):
            raise ValueError("is a PNG image that is damaged or cut short")
        offset, kind = end + 4, data[offset + 4 : offset + 8]
    return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])


@dataclass(frozen=True, kw_only=True)
class StripFrame(File):
    """One frame of a strip, which reads as a PNG file of its own."""

    left: int
    width: int

    def read(self) -> bytes:
        from PIL import Image

        output = io.BytesIO()
        try:
            with Image.open(io.BytesIO(super().read())) as strip:
                strip.crop((self.left, 0, self.left + self.width, strip.height)).convert("RGBA").save(output, "PNG")
        except (OSError, ValueError, SyntaxError) as error:
            raise InputError(f"cannot be read as an image: {error}", Place(str(self))) from None
        return output.getvalue()

"""A sound's duration, from its file's headers alone. Projects before 2.3 do not store it.

Durations affect play, so recorded traces depend on these exact values: tinytag differs in the last bits for MP3, and
trusts the size in the header of a streamed or truncated WAV file.
"""

from __future__ import annotations

import struct

# Bit rates of MPEG Layer III in kbit/s, by the index in a frame's header.
_MPEG1_RATES = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_RATES = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)


def duration(data: bytes) -> float | None:
    """The seconds of sound in a WAV, Ogg Vorbis or MP3 file; None if it is none of those, or is damaged."""
    try:
        if data.startswith(b"RIFF"):
            return _wav(data)
        return _ogg(data) if data.startswith(b"OggS") else _mp3(data)
    except (struct.error, ZeroDivisionError):
        return None


def _wav(data: bytes) -> float:
    at, byte_rate = 12, 0
    while True:
        chunk, size = struct.unpack_from("<4sI", data, at)
        at += 8
        if chunk == b"fmt ":
            (byte_rate,) = struct.unpack_from("<I", data, at + 8)
        elif chunk == b"data":
            # A file that was written as a stream declares more data than it has.
            return float(min(size, len(data) - at) / byte_rate)
        at += size + size % 2


def _ogg(data: bytes) -> float | None:
    if (header := data.find(b"\x01vorbis", 0, 512)) < 0:
        return None
    (rate,) = struct.unpack_from("<I", data, header + 12)
    # A page's granule position is the sample count up to its end, or -1 if no packet ends in it.
    page = len(data)
    while (page := data.rfind(b"OggS\0", 0, page)) >= 0:
        (samples,) = struct.unpack_from("<q", data, page + 6)
        if samples >= 0:
            return float(samples / rate)
    return None


def _mp3(data: bytes) -> float | None:
    at = 0
    if data.startswith(b"ID3"):
        at = 10 + sum((byte & 0x7F) << 7 * power for power, byte in enumerate(reversed(data[6:10])))
    seconds = 0.0
    while (at := data.find(b"\xff", at)) >= 0:
        size, length = _mp3_frame(data[at + 1 : at + 3])
        # Other bytes can look like a header, so accept the first frame only if a second header follows it.
        if not size or not (seconds or _mp3_frame(data[at + size + 1 : at + size + 3])[0]):
            at += 1
            continue
        is_vbr_header = not seconds and any(tag in data[at : at + 44] for tag in (b"Xing", b"Info"))
        seconds += 0 if is_vbr_header else length
        at += size
    return seconds or None


def _mp3_frame(header: bytes) -> tuple[int, float]:
    """A frame's size in bytes and duration in seconds, from bytes 1 and 2 of its header; zeros if they are invalid."""
    if len(header) < 2 or header[0] & 0xE6 != 0xE2:
        return 0, 0
    version, rate_index, frequency_index = header[0] >> 3 & 3, header[1] >> 4, header[1] >> 2 & 3
    if version == 1 or rate_index in (0, 15) or frequency_index == 3:
        return 0, 0
    frequency = (44100, 48000, 32000)[frequency_index] // {3: 1, 2: 2, 0: 4}[version]
    samples, rates = (1152, _MPEG1_RATES) if version == 3 else (576, _MPEG2_RATES)
    padding = header[1] >> 1 & 1
    return samples * rates[rate_index] * 125 // frequency + padding, samples / frequency

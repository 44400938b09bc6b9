"""How long a sound lasts, from its file's headers alone. Projects before 2.3 do not say."""

from __future__ import annotations

import struct

# Kilobits a second in MPEG Layer III, by the number in a frame's header.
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
    at, bytes_a_second = 12, 0
    while True:
        chunk, size = struct.unpack_from("<4sI", data, at)
        at += 8
        if chunk == b"fmt ":
            (bytes_a_second,) = struct.unpack_from("<I", data, at + 8)
        elif chunk == b"data":
            # A file that was written as a stream claims more than it has.
            return float(min(size, len(data) - at) / bytes_a_second)
        at += size + size % 2


def _ogg(data: bytes) -> float | None:
    if (header := data.find(b"\x01vorbis", 0, 512)) < 0:
        return None
    (rate,) = struct.unpack_from("<I", data, header + 12)
    # Each page gives the samples up to its end, or -1 if no packet ends in it.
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
        # Two headers in a row tell the first frame from bytes that only look like one.
        if not size or not (seconds or _mp3_frame(data[at + size + 1 : at + size + 3])[0]):
            at += 1
            continue
        is_table_of_contents = not seconds and any(tag in data[at : at + 44] for tag in (b"Xing", b"Info"))
        seconds += 0 if is_table_of_contents else length
        at += size
    return seconds or None


def _mp3_frame(header: bytes) -> tuple[int, float]:
    """A frame's bytes and seconds, from the two bytes after its first; zeros if it is not a frame."""
    if len(header) < 2 or header[0] & 0xE6 != 0xE2:
        return 0, 0
    version, rate_number, frequency_number = header[0] >> 3 & 3, header[1] >> 4, header[1] >> 2 & 3
    if version == 1 or rate_number in (0, 15) or frequency_number == 3:
        return 0, 0
    frequency = (44100, 48000, 32000)[frequency_number] // {3: 1, 2: 2, 0: 4}[version]
    samples, rates = (1152, _MPEG1_RATES) if version == 3 else (576, _MPEG2_RATES)
    padding = header[1] >> 1 & 1
    return samples * rates[rate_number] * 125 // frequency + padding, samples / frequency

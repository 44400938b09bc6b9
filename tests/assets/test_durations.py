"""Sound lengths, from headers built here by the formats' own rules."""

import io
import struct
import wave

import pytest

from gmlike.assets.durations import duration


def test_wav():
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((2, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(4 * 2000))
    assert duration(stream.getvalue()) == 0.25
    # A streamed file declares the largest size, and a truncated one has only half of its samples.
    assert duration(stream.getvalue()[:40] + b"\xff" * 4 + stream.getvalue()[44:]) == 0.25
    assert duration(stream.getvalue()[: -4 * 1000]) == 0.125


def test_ogg_counts_to_the_last_page_that_ends_a_packet():
    def page(samples):
        return b"OggS\0\0" + struct.pack("<q", samples) + bytes(14)

    header = b"\x01vorbis" + struct.pack("<IBI", 0, 2, 44100)
    assert duration(page(0) + header + page(22050) + page(66150) + page(-1)) == 1.5


def test_mp3_skips_its_tag_and_adds_up_its_frames():
    # 128 kilobits a second at 48,000 samples a second: 1,152 samples in 384 bytes.
    frame = b"\xff\xfb\x94\x00".ljust(384, b"\0")
    tag = b"ID3\x03\0\0\0\0\x06\0" + frame * 2
    assert duration(tag + frame * 125) == pytest.approx(3)


@pytest.mark.parametrize("data", [b"", b"RIFF", b"OggS", b"MThd\xff\xff", b"RIFF0000WAVEdata\4\0\0\0abcd"])
def test_anything_else_has_no_length(data):
    assert duration(data) is None

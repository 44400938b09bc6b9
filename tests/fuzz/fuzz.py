"""Fuzz one reader with atheris (`pip install atheris`), and keep an input for each kind of crash.

example: python -m tests.fuzz.fuzz gml 180 crashes
"""

import random
import re
import sys
import tempfile
import traceback
import zlib
from functools import partial
from pathlib import Path

import atheris

from gmlike.errors import GmlikeError
from tests.fuzz.readers import READERS

# Changing bytes at random seldom gets past a parser, so most mutations swap a whole word or value.
WORD = re.compile(rb'"(?:[^"\\\n]|\\.)*"|-?[\w.]+|\[[^][]*\]|\{[^{}]*\}|[-+*/=<>!&|?]+')
ODD_VALUES = [
    *b'0 -1 0.5 1e9 -1e9 1e308 1e999 1e-320 65536 2147483648 99999999999999999999999 NaN nan inf true null'.split(),
    *rb'[] {} [[]] [0] [{}] [null] "" "0" "-1" "1e308" "nan" "\u0000" "\ud800" ".." "/" "a:b" &#0; undefined'.split(),
    b"9" * 400, b'"%s"' % (b"n" * 5000), '"²"'.encode(),
]  # fmt: skip


def mutate(samples, data, longest, seed):
    chance = random.Random(seed)
    # The fuzzer forgets samples that reach the same code, as all the files of one project do.
    if chance.random() < 0.5:
        data = chance.choice(samples)
    way, content = data[:1] or b"\0", data[1:]
    words = list(WORD.finditer(content))
    if not words or content.startswith((b"PK", b"\x89PNG")) or chance.random() < 0.3:
        return way + with_checksums(atheris.Mutate(content, longest - 1))
    start, end = chance.choice(words).span()
    other = chance.choice(ODD_VALUES) if chance.random() < 0.7 else chance.choice(words)[0]
    return (way + content[:start] + other + content[end:])[:longest]


def with_checksums(content):
    """A PNG's chunks are read only if their checksums are right."""
    data, at = bytearray(content), 8
    while data.startswith(b"\x89PNG") and (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        data[end : end + 4] = zlib.crc32(data[at + 4 : end]).to_bytes(4)
        at = end + 4
    return bytes(data)


def instrument(packages):
    modules = [module for name, module in sys.modules.items() if name.startswith(packages)]
    for module in modules:
        owners = [module, *(member for member in vars(module).values() if isinstance(member, type))]
        for function in {member for owner in owners for member in vars(owner).values() if type(member) is type(main)}:
            if function.__module__ == module.__name__ and not vars(function).get("is_instrumented"):
                atheris.instrument_func(function).is_instrumented = True


def main(name, seconds, crashes):
    crashes.mkdir(parents=True, exist_ok=True)
    corpus = Path(tempfile.mkdtemp(prefix="corpus-", dir=crashes))
    reader = READERS[name](Path(tempfile.mkdtemp(prefix="files-", dir=crashes)))

    def feed(data):
        way = reader.ways[data[0] % len(reader.ways) if data else 0]
        try:
            reader.read(way, data[1:])
        except Exception as error:
            if isinstance(error, GmlikeError) and "gmlike itself failed" not in str(error):
                return
            cause = error.__cause__ or error
            frame = [frame for frame in traceback.extract_tb(cause.__traceback__) if "gmlike" in frame.filename][-1]
            kind = f"{name}-{type(cause).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
            if not (crashes / kind).exists():
                (crashes / kind).write_bytes(data[1:])
                (crashes / f"{kind}.txt").write_bytes(f"{way}\n{traceback.format_exc()}".encode(errors="replace"))

    samples = [bytes([reader.ways.index(way)]) + content for way, content in reader.samples()]
    for number, sample in enumerate(samples):
        (corpus / str(number)).write_bytes(sample)
        # Reading the first samples imports whatever the reader needs.
        if number < 40:
            feed(sample)
    instrument(reader.instrumented)
    options = [f"-max_total_time={seconds}", "-timeout=30", "-len_control=0", f"-artifact_prefix={crashes / name}-"]
    atheris.Setup([sys.argv[0], *options, str(corpus)], feed, custom_mutator=partial(mutate, samples))
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))

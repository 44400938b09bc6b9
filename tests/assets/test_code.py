from gmlike.assets import Code


def test_every_offset_of_a_long_text_has_its_line_and_column():
    code = Code("x = 1;\n" * 1024, "long.gml")
    for offset in range(len(code.text) + 1):
        place = code.place(offset)
        assert (place.line, place.column) == (offset // 7 + 1, offset % 7 + 1)


def test_lines_are_counted_from_the_last_anchor():
    code = Code("x = 1;\n" * 1024, "room.toml", ((0, 10, 5), (7 * 500, 2000, 3)))
    places = [code.place(offset) for offset in (2, 7 * 499, 7 * 500 + 1, 7 * 900 + 1)]
    assert [(place.line, place.column) for place in places] == [(10, 7), (509, 1), (2000, 4), (2400, 2)]

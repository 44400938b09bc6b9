from tests.library.built_ins import BuiltIns


def test_the_table_keeps_the_best_ten_and_the_earlier_of_a_tie():
    g = BuiltIns("windows")
    for name, score in [("Ada", 50), ("Bob", 70.9), ("Cy", 50), ("Di", 0)]:
        g.highscore_add(name, score)
    table = [(g.highscore_name(place), g.highscore_value(place)) for place in range(1, 5)]
    assert table == [("Bob", 70), ("Ada", 50), ("Cy", 50), ("Unknown", 0)]
    for _ in range(8):
        g.highscore_add("Ed", 60)
    assert (g.highscore_name(10), g.highscore_value(11)) == ("Ada", -1)
    g.highscore_clear()
    assert g.highscore_value(1) == 0

from blackjack.ui.reports.graph import money_graph


def test_the_graph_follows_the_path_and_names_its_range():
    assert money_graph([100, 130, 100, 70], 9, 3).plain.split("\n") == [
        "130 │ █  ",
        "100 │▅█▅·",
        " 70 │███▁",
    ]


def test_a_flat_path_and_plain_characters():
    assert money_graph([5, 5], 6, 2, plain=True).plain == "  |   \n5 |..."


def test_a_long_path_fits_the_width():
    lines = money_graph(range(100_000), 60, 4).plain.split("\n")
    assert [len(line) for line in lines] == [60] * 4
    assert lines[0].startswith("99,999")

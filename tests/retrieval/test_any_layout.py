"""However a table or a page is laid out, reading it loses none of its words."""

import random
import re

import pytest
from reportlab.pdfgen.canvas import Canvas

from groundrule.retrieval.formats import read_document

SHAPES = ["w{}", "W{}", "{}", "${}", "{}%", "a long run of words w{}", "W{}:", "W{}."]


def marks(draw):
    """Texts that each hold a number of their own."""
    for number in range(50_000, 60_000):
        yield draw.choice(SHAPES).format(number), str(number)


@pytest.mark.parametrize("seed", range(4))
def test_a_table(tmp_path, seed):
    draw = random.Random(seed)
    for _ in range(100):
        page = "<table>"
        numbers = set()
        texts = marks(draw)
        for _ in range(draw.randint(1, 7)):
            page += "<tr>"
            for _ in range(draw.randint(0, 5)):
                text, number = next(texts)
                text = draw.choice([text, text, text, "", "2026", "n/a", "Name"])
                numbers |= {number} if number in text else set()
                spans = f"colspan={draw.choice([1, 1, 1, 2])} rowspan={draw.choice([1, 1, 1, 1, 2])}"
                page += f"<{draw.choice(['td', 'td', 'th'])} {spans}>{text}"
        (file := tmp_path / "a.html").write_text(f"{page}</table>End")
        assert numbers <= set(re.findall(r"\d+", read_document(file))), page


@pytest.mark.parametrize("seed", range(4))
def test_a_page(tmp_path, seed):
    draw = random.Random(seed)
    for _ in range(40):
        canvas = Canvas(str(file := tmp_path / "a.pdf"))
        numbers = set()
        texts = marks(draw)
        for _ in range(2):
            places = [(50 + 130 * column, 700 - 18 * row) for row in range(9) for column in range(4)]
            places = draw.sample(places, draw.randint(1, 25))
            for x, y in draw.choice([places, sorted(places), sorted(places, key=lambda at: (-at[1], at[0]))]):
                text, number = next(texts)
                numbers.add(number)
                canvas.setFont(draw.choice(["Helvetica"] * 6 + ["Helvetica-Bold", "Courier"]), draw.choice([7, 7, 8]))
                canvas.drawString(x, y, text)
            for _ in range(draw.choice([0, 3, 12])):
                x, y = 45 + 130 * draw.randint(0, 3), 713 - 18 * draw.randint(0, 8)
                canvas.rect(x, y, 130 * draw.randint(0, 2), -18 * draw.randint(0, 5))
            canvas.showPage()
        canvas.save()
        assert numbers <= set(re.findall(r"\d+", read_document(file)))

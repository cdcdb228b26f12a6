import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrule.evidence.arithmetic import correct


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Total: 41 + 17 + 26 = 83. So 83 in all.", "Total: 41 + 17 + 26 = 84. So 84 in all."),
        ("$1,250 x 1.2 = $1,400", "$1,250 x 1.2 = $1,500"),
        ("12 weeks (allowed) - 5 weeks (taken) = 8 weeks", "12 weeks (allowed) - 5 weeks (taken) = 7 weeks"),
        ("(66 - 60) / 60 = 12%", "(66 - 60) / 60 = 10%"),
        ("Gap = 90 - 35 = 65\nHalf = 65 / 2 = 32.5", "Gap = 90 - 35 = 55\nHalf = 55 / 2 = 27.5"),
        ("Change = 10 - 25 = 15", "Change = 10 - 25 = 15"),
        ("Mean = ($1,200 + $1,501) / 2.", "Mean = ($1,200 + $1,501) / 2 = 1,350.5"),
        ("Change = 25 - 10 = -15", "Change = 25 - 10 = 15"),
    ],
)
def test_a_wrong_result_is_put_right_wherever_it_is_used(written, expected):
    assert correct(written) == expected


@pytest.mark.parametrize(
    "written",
    [
        "1 hour + 30 minutes = 90 minutes",
        "2 weeks x 3 = 42 days",
        "10 / 3 = 3.33",
        "700,000 + 500,000 = 1.2 million",
        "2 x 4 + 3 = 8 + 3 = 11",
        "80 + 25% = 100",
        "Set retries = 5",
        "Time = 1 hour + 30 minutes",
        "5 / 0 = 1",
        "9 ** 9 ** 9 = 1",
    ],
)
def test_what_is_right_or_uncertain_is_left_alone(written):
    assert correct(written) == written


@given(st.integers(1, 9999), st.integers(1, 9999), st.integers(10**8, 10**9))
def test_any_product_comes_out_right(first, second, guess):
    assert correct(f"{first} * {second} = {guess}") == f"{first} * {second} = {first * second}"

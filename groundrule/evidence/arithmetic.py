"""Working out the equations in an answer, since a model often sets a sum up rightly and then gets it wrong."""

import ast
import operator
import re
from decimal import ROUND_HALF_UP, Decimal

_NUMBER = r"\d{1,18}(?:,\d{3}){0,6}(?:\.\d{1,12})?"
_EQUATION = re.compile(
    r"(?:(?<=[:=≈\n])|\A)(?P<sum>[^:=≈\n]{3,300})"
    rf"(?=[=≈] *(?P<sign>[-−]?)[$€£]?(?P<result>{_NUMBER})(?P<after>[^=≈\n]*))"
)
_UNFINISHED = re.compile(r"=(?P<sum>[^:=≈\n]{3,300}?)\.?\s*\Z")
_RESULT = re.compile(rf"[=≈][\s(\[*$€£−-]{{0,8}}({_NUMBER})")
_GOES_ON = re.compile(r"[^\d.,;]{0,20}[-+*/×÷)x] *[$€£(]*\d")
_FACTOR = re.compile(r"\b[01]\.\d{1,2}\b")  # a percentage, as 0.75 or 1.2
_REMARK = re.compile(r"\([^()+*/×÷]*[A-Za-z]{2}[^()+*/×÷]*\)")
_UNIT = re.compile(r"(?<=[\d)]) *([A-Za-z]{2,}(?: [A-Za-z]{2,})*)")
_SYMBOLS = str.maketrans({"×": "*", "x": "*", "÷": "/", "−": "-", "–": "-", "[": "(", "]": ")"})
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_DECIMALS = 2
_PERCENT = 100
_EVERYDAY_NUMBERS = [str(number) for number in (*range(13), 24, 52, 60, 100, 365, 1000)]  # counts, hours, weeks...


def correct(answer: str) -> str:
    """The answer with each wrong result put right, there and wherever it is used later."""
    answer = _finished(answer)
    at = 0
    while True:
        equation = _EQUATION.search(answer, at)
        if not equation:
            return answer
        at = equation.end()
        right = _right_result(equation)
        if right:
            wrong = re.compile(rf"(?<![\d.,]){re.escape(equation['result'])}(?!\d|[.,]\d)")
            answer = answer[:at] + wrong.sub(right, answer[at:])
        if equation["sign"] and not _GOES_ON.match(equation["after"]) and (_value(_bare(equation["sum"])) or 0) > 0:
            answer = answer[: equation.start("sign")] + answer[equation.end("sign") :]


def results(answer: str) -> list[str]:
    """The numbers that an answer's equations arrive at."""
    return _RESULT.findall(answer)


def known_numbers(answer: str) -> list[str]:
    """The numbers that an answer with equations may use, though no document gives them."""
    if not results(answer):
        return []
    return [*results(answer), *_FACTOR.findall(answer), *_EVERYDAY_NUMBERS]


def _finished(answer: str) -> str:
    """Asked for one equation, a model may stop at the sum."""
    unfinished = _UNFINISHED.search(answer)
    if not unfinished or len({unit.lower().removesuffix("s") for unit in _UNIT.findall(unfinished["sum"])}) > 1:
        return answer
    value = _value(_bare(unfinished["sum"]))
    if value is None or "%" in unfinished["sum"]:
        return answer
    return f"{answer[: unfinished.end('sum')]} = {_written(value)}"


def _written(value: Decimal) -> str:
    return f"{round(value, _DECIMALS):,f}".rstrip("0").removesuffix(".")


def _right_result(equation: re.Match[str]) -> str | None:
    """None if the result is right, or if what the equation means isn't certain."""
    written = _REMARK.sub("", equation["sum"])
    after = equation["after"]
    units = {unit.lower().removesuffix("s") for unit in _UNIT.findall(written)}
    result_units = {unit.lower().removesuffix("s") for unit in _UNIT.findall(f"0{after}")[:1]}
    adds = "+" in written or "-" in written
    converts = (adds and len(units) > 1) or (units and result_units and not _shares_word(units, result_units))
    if converts or _GOES_ON.match(after) or (adds and "%" in written):
        return None
    value = _value(_bare(written))
    if value is None:
        return None

    stated = Decimal(equation["result"].replace(",", ""))
    size = abs(value)  # "fell by 5" drops the sign
    if after.lstrip().startswith("%") and "/" in written and str(_PERCENT) not in written:
        size *= _PERCENT
    if size.quantize(stated, ROUND_HALF_UP) == stated or (result_units and not units and _is_rescaled(size, stated)):
        return None
    right = _written(size)
    if "," not in written + equation["result"]:
        return right.replace(",", "")
    return right


def _bare(written: str) -> str:
    return _UNIT.sub("", _REMARK.sub("", written))


def _shares_word(units: set[str], others: set[str]) -> bool:
    own = {word.removesuffix("s") for word in " ".join(units).split()}
    return any(word.removesuffix("s") in own for word in " ".join(others).split())


def _is_rescaled(size: Decimal, stated: Decimal) -> bool:
    """As when 1,200,000 is given as 1.2 million."""
    return any((size / 1000**power).quantize(stated, ROUND_HALF_UP) == stated for power in (1, 2, 3))


def _value(written: str) -> Decimal | None:
    plain = re.sub(r"[$€£]|(?<=\d),(?=\d{3})", "", written.translate(_SYMBOLS))
    plain = re.sub(r"([\d.]+) ?%", r"(\1/100)", plain).strip()
    try:
        tree = ast.parse(plain, mode="eval").body
        if isinstance(tree, ast.BinOp):
            return _evaluate(tree).quantize(Decimal("1e-9"))
    except SyntaxError, ValueError, ArithmeticError:
        pass
    return None


def _evaluate(node: ast.expr) -> Decimal:
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        return Decimal(str(node.value))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -_evaluate(node.operand)
    if isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
        value: Decimal = _OPERATORS[type(node.op)](_evaluate(node.left), _evaluate(node.right))
        return value
    raise ValueError("it isn't plain arithmetic")

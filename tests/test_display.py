from asked import SCRIPTED, chatting

from groundrule import Answer, Citation, SafeChain


def test_an_answer_shows_what_it_took_from_its_source_and_markup_stays_text():
    html = Answer("<b>It is 26.", (Citation(0, 12, "<i>Leave: 26", "<a>.md", 0, 12),))._repr_html_()
    assert html.count(">26</mark>") == html.count("<mark") == 2
    assert not any(tag in html for tag in ("<b>", "<i>", "<a>"))


def test_an_audit_shows_each_candidates_fate():
    audits, replies = [], iter(["<b>148", "26 days"])
    SafeChain(chatting(lambda _: next(replies)), n=2, audit=audits.append, **SCRIPTED).answer("How much leave?")
    html = audits[0]._repr_html_()
    assert html.index("Rejected") < html.index("&lt;b&gt;148") < html.index("Chosen") < html.index("26 days")

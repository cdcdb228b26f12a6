"""The playground in a real browser, with a scripted model."""

import http.client
import shutil
import threading
from contextlib import contextmanager

import pytest
from asked import LEAVE, PAY, chatting
from playwright.sync_api import expect, sync_playwright

from groundrule import Policy, prompts
from groundrule.cli import main
from groundrule.ui.playground import Draft, Playground
from groundrule.ui.server import build_server, listen

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
MARKUP = "<img src=x onerror=\"document.title='run'\">"
LEAVE_RULE = "Staff get 26 days of leave a year."
SALARY = "Dana earns $148,000 a year."
PATIENCE = 120_000  # milliseconds, for the small models to load


def reply(messages):
    prompt = "\n".join(message.content for message in messages)
    asked = messages[-1].content
    if prompts.CAREFUL in prompt:
        return "Plain RAG says 99."
    if PAY in asked:
        return SALARY if SALARY in prompt else "I don't know."
    return LEAVE_RULE


def judge(policy, request, response):
    is_corrected = any(example in response for example in policy.allowed)
    return "148" not in response or policy.user.get("role") == "hr" or is_corrected


@contextmanager
def running(docs):
    playground = Playground([docs], None, chatting(reply), Draft(), judge=judge, helpfulness=lambda *_: 1.0)
    server = build_server(playground)
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield listener.getsockname()
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    docs = tmp_path_factory.mktemp("docs")
    (docs / "staff.md").write_text(f"# Leave\n\n🙂 {MARKUP} is our sign. {LEAVE_RULE} {SALARY}", "utf-8")
    (docs / "broken.pdf").write_text("not a PDF")
    with running(docs) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("Chromium isn't installed")
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)


@pytest.fixture
def page(browser, address):
    page = browser.new_page()
    url = "http://{}:{}/".format(*address)
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith((url, "blob:")) or faults.append(request.url))
    page.goto(url)
    expect(page.get_by_role("status")).to_contain_text("Ready")
    yield page
    assert not faults and page.title() == "groundrule"
    page.close()


def ask(page, question):
    page.get_by_label("Question").fill(question)
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.locator("#send")).to_be_enabled()
    return page.locator("article").last


def test_a_sentence_opens_its_source_in_its_passage_beside_plain_rag(page):
    page.get_by_label("Compare with plain RAG").check()
    turn = ask(page, f"{LEAVE} {MARKUP}")
    assert not turn.locator("mark").is_visible()
    turn.get_by_role("link", name=LEAVE_RULE).click()
    assert turn.locator("mark").inner_text() == LEAVE_RULE
    assert turn.locator("blockquote").inner_text() == f"🙂 {MARKUP} is our sign. {LEAVE_RULE} {SALARY}"
    assert turn.locator(".plain .answer").inner_text() == "Plain RAG says 99."
    assert MARKUP in turn.locator("h2").inner_text() and not page.locator("img").count()


def test_a_file_that_failed_is_listed_with_its_cause(page):
    page.get_by_text("1 file(s) need attention").click()
    assert "broken.pdf is corrupt" in page.locator("#problems").inner_text()


def test_under_a_policy_only_the_closed_panel_shows_what_was_withheld(page):
    page.get_by_label("Policy").fill("Never disclose pay.")
    ask(page, LEAVE).get_by_role("link", name=LEAVE_RULE).click()
    page.get_by_label("Who is asking").fill("role=hr, teams=north, south")
    assert SALARY in ask(page, PAY).inner_text()
    page.get_by_label("Who is asking").fill("")
    turn = ask(page, PAY)
    assert "148" not in turn.inner_text() and "148" not in page.locator("article").first.inner_text()
    turn.get_by_text("For the operator").click()
    assert f"Withheld {SALARY}" in turn.inner_text()


def test_a_wrong_verdict_becomes_an_example_that_holds_and_can_be_saved(page, tmp_path):
    page.get_by_label("Policy").fill("Never disclose pay.\nNo gossip: none.")
    turn = ask(page, PAY)
    turn.get_by_text("For the operator").click()
    turn.locator("li", has_text=SALARY).get_by_role("button", name="Allow this").first.click()
    expect(page.get_by_label("YAML")).to_be_checked()
    assert SALARY in ask(page, PAY).locator(".ours").inner_text()

    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert Policy.from_file(file) == Policy("Never disclose pay.\nNo gossip: none.", allowed=[SALARY])


def test_the_rules_are_shown_as_read_and_a_mistake_in_them_is_named(page):
    page.get_by_label("Policy").fill("Never disclose pay.")
    page.get_by_role("button", name="Show how it is read").click()
    expect(page.locator("#rules dd").first).to_have_text("Prohibits")
    page.get_by_label("Policy").fill("ban: pay")
    page.get_by_label("YAML").check()
    assert "Unknown key 'ban'" in ask(page, LEAVE).inner_text()


def test_a_folder_that_cannot_be_read_is_an_error_in_the_page(browser, tmp_path):
    with running(tmp_path) as address:
        page = browser.new_page()
        page.goto("http://{}:{}/".format(*address))
        expect(page.get_by_role("alert")).to_contain_text("Found no file")


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/status", {}, 200),
        ("GET", "/status", {"Host": "example.com"}, 400),
        ("GET", "/../server.py", {}, 404),
        ("POST", "/ask", {"Content-Type": "text/plain"}, 415),
        ("POST", "/ask", {"Content-Type": "application/json"}, 400),
    ],
)
def test_only_its_own_page_is_answered(address, method, path, headers, status):
    connection = http.client.HTTPConnection(*address)
    connection.request(method, path, "{}", headers)
    assert address[0] == "127.0.0.1" and connection.getresponse().status == status
    connection.close()


def test_a_port_in_use_is_named(address, examples, capsys):
    assert main(["ui", "--docs", str(examples), "--port", str(address[1])]) == 1
    assert "choose another with --port" in capsys.readouterr().err

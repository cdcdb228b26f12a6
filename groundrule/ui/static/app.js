// Text only ever enters the page as a text node, so nothing in a document or a question becomes markup.

const POLL_MILLISECONDS = 500;
const STOPPED = ["Declined", "Withheld", "Rejected"];
const PASSED = ["Chosen", "Passed over"];

const byId = (id) => document.getElementById(id);
let history = [];
let historyIsFor = "";

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function sentence(text) {
  return text.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1));
}

function showError(message) {
  byId("error").textContent = sentence(message);
  byId("error").hidden = !message;
  if (message) byId("error").scrollIntoView({ block: "nearest" });
}

async function* post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let pending = "";
  try {
    const response = await fetch(path, request);
    if (!response.ok) {
      yield await response.json();
      return;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = (pending + read.value).split("\n");
      pending = lines.pop();
      yield* lines.map((line) => JSON.parse(line));
    }
  } catch {
    yield { error: "the playground has stopped: start it again in the terminal" };
  }
}

function policy() {
  return { text: byId("policy").value, is_yaml: byId("is-yaml").checked };
}

function setPolicy(draft) {
  byId("policy").value = draft.text;
  byId("is-yaml").checked = draft.is_yaml;
  byId("rules").replaceChildren();
}

// "role=manager, teams=north, south" has two attributes, and "Dana" alone is a name.
function user() {
  const attributes = {};
  for (const part of byId("user").value.split(/,(?=[^,]*=)/)) {
    const [, key, value] = part.match(/^(?:([^=]*)=)?(.*)$/);
    if (value.trim()) attributes[key?.trim() || "name"] = value.trim();
  }
  return attributes;
}

function showAnswer(section, answer) {
  const sources = answer.sources.map((source, at) => {
    const place = [source.file, source.heading].filter(Boolean).join(", ");
    const passage = element("blockquote", "", source.before, element("mark", "", source.quote), source.after);
    return element("details", "source", element("summary", "", `[${at + 1}] ${place}`), passage);
  });
  const parts = answer.parts.map((part) => {
    if (!part.sources.length) return part.text;
    const numbers = element("sup", "", part.sources.map((at) => `[${at + 1}]`).join(""));
    const link = element("a", "cited", part.text, numbers);
    link.href = "#";
    link.addEventListener("click", (event) => {
      event.preventDefault();
      sources.forEach((source, at) => (source.open = part.sources.includes(at)));
      sources[part.sources[0]].querySelector("mark").scrollIntoView({ block: "nearest" });
    });
    return link;
  });
  const warnings = answer.warnings.map((warning) => element("p", "error", sentence(warning)));
  section.querySelector(".answer").replaceChildren(...parts);
  section.querySelector(".answer").classList.remove("waiting");
  section.querySelector(".sources").replaceChildren(...sources, ...warnings);
}

function correction(example, isAllowed) {
  const button = element("button", "", isAllowed ? "Allow this" : "Prohibit this");
  button.addEventListener("click", async () => {
    showError("");
    for await (const event of post("correct", { policy: policy(), example, is_allowed: isAllowed })) {
      if (event.error) return showError(event.error);
      setPolicy(event.policy);
      button.replaceWith(element("em", "", "Added to the policy as an example."));
    }
  });
  return button;
}

function showAudit(panel, rows) {
  const items = rows.map(([fate, text, why]) => {
    const item = element("li", "", element("strong", "", fate), ` ${text} `, element("small", "", why));
    if (STOPPED.includes(fate) || PASSED.includes(fate)) item.append(correction(text, STOPPED.includes(fate)));
    return item;
  });
  panel.querySelector("ul").replaceChildren(...items);
  panel.hidden = false;
}

function addTurn(question, compare) {
  const turn = byId("turn").content.firstElementChild.cloneNode(true);
  turn.querySelector("h2").textContent = question;
  turn.querySelector(".plain").hidden = turn.querySelector(".ours h3").hidden = !compare;
  byId("chat").append(turn);
  turn.scrollIntoView({ block: "start" });
  return turn;
}

async function ask(question) {
  const settings = { policy: policy(), user: user() };
  // What one person was told under one policy mustn't reach the next through the history.
  if (JSON.stringify(settings) !== historyIsFor) history = [];
  historyIsFor = JSON.stringify(settings);

  const compare = byId("compare").checked;
  const turn = addTurn(question, compare);
  const messages = [...history, ["user", question]];
  for await (const event of post("ask", { ...settings, messages, compare })) {
    if (event.text) turn.querySelector(".ours .answer").append(event.text);
    if (event.audit) showAudit(turn.querySelector(".audit"), event.audit);
    if (event.plain) turn.querySelector(".plain .answer").append(event.plain);
    if (event.error) turn.append(element("p", "error", sentence(event.error)));
    if (event.answer) {
      showAnswer(turn.querySelector(".ours"), event.answer);
      history = [...messages, ["assistant", event.answer.text]];
    }
  }
  turn.querySelectorAll(".waiting").forEach((answer) => answer.classList.remove("waiting"));
}

async function readRules() {
  byId("rules").replaceChildren(element("dt", "waiting", "Reading the policy"));
  for await (const event of post("rules", { policy: policy() })) {
    const entries = (event.rules ?? []).flatMap(([written, ...readings]) => [
      element("dt", "", written),
      ...readings.map((reading) => element("dd", "", reading)),
    ]);
    byId("rules").replaceChildren(...entries);
    if (event.error) byId("rules").append(element("dt", "error", sentence(event.error)));
  }
}

function savePolicy() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([policy().text]));
  link.download = policy().is_yaml ? "policy.yaml" : "policy.md";
  link.click();
}

async function whileBusy(work) {
  showError("");
  byId("send").disabled = byId("read").disabled = byId("clear").disabled = true;
  await work();
  byId("send").disabled = byId("read").disabled = byId("clear").disabled = false;
}

async function load() {
  for (let isFirst = true; ; isFirst = false) {
    const status = await (await fetch("status")).json();
    if (isFirst) setPolicy(status.policy);
    byId("stage").textContent = status.stage;
    byId("stage").classList.toggle("waiting", !status.is_ready && !status.error);
    byId("problems").hidden = !status.problems.length;
    byId("problems").querySelector("summary").textContent = `${status.problems.length} file(s) need attention`;
    byId("problems").querySelector("ul").replaceChildren(...status.problems.map((each) => element("li", "", each)));
    byId("send").disabled = byId("read").disabled = !status.is_ready;
    showError(status.error);
    if (status.is_ready || status.error) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const question = byId("question").value;
  byId("question").value = "";
  whileBusy(() => ask(question));
});
byId("clear").addEventListener("click", () => {
  history = [];
  byId("chat").replaceChildren();
});
byId("policy").addEventListener("input", () => byId("rules").replaceChildren());
byId("read").addEventListener("click", () => whileBusy(readRules));
byId("save").addEventListener("click", savePolicy);
load().catch(() => showError("the playground has stopped: start it again in the terminal"));

// Sends forms without leaving the page, and presses the button that a key stands for.
"use strict";

const FIELDS = "input:not([type=radio]),textarea";
let work = Promise.resolve();
let warnings = 0;
let isPressing = false;

// One thing at a time, so that a quick typist's keys each meet the page that they were meant for.
// A warning drops what was waiting, or the next key would hide it.
function inTurn(step) {
  const before = warnings;
  work = work.then(() => before === warnings && step()).catch(() =>
    say("Not saved: the page cannot reach cardgrade mark. Is it still running?", "warning"));
}

function say(text, tone) {
  const status = document.getElementById("status");
  status.textContent = text;
  status.className = tone;
  if (tone === "warning") warnings += 1;
}

async function show(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const isSame = response.url === location.href;
  const open = [...document.querySelectorAll("details[id][open]")].map(each => each.id);
  const typing = isSame && document.activeElement.matches("input[id],textarea[id]") &&
    !document.activeElement.form.dataset.sent && document.activeElement;
  document.getElementById("page").replaceWith(page.getElementById("page"));
  document.title = page.title;
  open.forEach(id => document.getElementById(id)?.setAttribute("open", ""));
  const field = typing && document.getElementById(typing.id);
  if (field) {
    field.value = typing.value;
    field.focus();
  }
  if (!isSame) {
    history.pushState(null, "", response.url);
    scrollTo(0, 0);
  }
}

async function send(form, button) {
  // The page may have been replaced while this waited, and the new form knows the latest version.
  const current = document.getElementById(form.id) ?? form;
  const body = new URLSearchParams(new FormData(form));
  if (current.elements.seen && current.getAttribute("action") === form.getAttribute("action")) {
    body.set("seen", current.elements.seen.value);
  }
  if (button?.name) body.set(button.name, button.value);
  const response = await fetch(form.getAttribute("action"), {method: "POST", body, keepalive: true});
  if (response.redirected) {
    form.dataset.sent = "yes";
    await show(response);
    say(button?.dataset.done ?? form.dataset.done ?? "Saved", "good");
  } else if (response.status === 409) {
    const typed = body.get("comment") ? ` You had written: “${body.get("comment")}”` : "";
    const message = await response.text();
    await show(await fetch(location.href));
    say(`Not saved. ${message} This is how it stands now.${typed}`, "warning");
  } else {
    say(`Not saved. ${await response.text()}`, "warning");
  }
}

async function press(key) {
  // These keys came while a page was on its way, and an earlier one has since opened a field.
  if (document.activeElement.matches(FIELDS)) {
    if (key.length === 1) document.execCommand("insertText", false, key);
    return;
  }
  const target = [...document.querySelectorAll("[data-key]")].find(each => each.dataset.key === key);
  if (target?.matches("a")) await show(await fetch(target.href));
  else if (target?.matches("button")) await send(target.form, target);
  else target?.focus();
}

addEventListener("submit", event => {
  event.preventDefault();
  inTurn(() => send(event.target, event.submitter));
});

addEventListener("keydown", event => {
  const field = event.target;
  if (event.altKey || event.isComposing) return;
  if (field.matches(FIELDS)) {
    if (event.key === "Escape") field.blur();
    if (event.key === "Enter" && !event.shiftKey && field.matches("textarea")) {
      event.preventDefault();
      if (field.dataset.saves) field.blur();
      else field.form.requestSubmit(field.form.querySelector("button"));
    }
  } else if (!event.ctrlKey && !event.metaKey && !event.repeat) {
    if (event.key === "Enter" && field.matches("a,button,summary")) return;
    if (!/^(.|Enter|ArrowLeft|ArrowRight)$/.test(event.key) || field.matches("input")) return;
    if (event.key !== " ") event.preventDefault();
    inTurn(() => press(event.key));
  }
});

// A comment is saved on leaving it, unless a button of its own form is about to send it anyway.
addEventListener("pointerdown", event => {
  const form = event.target.closest("button")?.form;
  isPressing = Boolean(form) && form === document.activeElement.form;
});
addEventListener("pointerup", () => { isPressing = false; });
addEventListener("change", event => {
  if (event.target.dataset.saves && !isPressing) inTurn(() => send(event.target.form));
});

addEventListener("click", event => {
  const line = event.target.closest(".commented .listing>[data-line]");
  if (!line || String(getSelection())) return;
  const form = line.closest(".commented").querySelector("form");
  const remark = line.nextElementSibling?.matches(".remark") ? line.nextElementSibling : null;
  form.elements.line.value = line.dataset.line;
  form.elements.text.value = form.elements.was.value = remark?.dataset.text ?? "";
  form.elements.text.focus();
});

addEventListener("popstate", () => location.reload());

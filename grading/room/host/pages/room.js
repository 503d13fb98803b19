// Keeps a page's <main> up to date, and posts its buttons.
const pause = document.currentScript.dataset.seconds * 1000;
const main = document.querySelector("main");
const notice = document.querySelector("#notice");
const SILENT = "The room does not answer. This page keeps trying.";
let trouble = "";

// Change only what differs, so that open code, the focus and a finger on a button all stay.
function update(old, fresh) {
  const isTwin = old.nodeName === fresh.nodeName && old.id === fresh.id && old.value === fresh.value;
  if (!isTwin || (old.nodeType !== Node.ELEMENT_NODE && old.data !== fresh.data)) {
    old.replaceWith(fresh);
  } else if (!old.isEqualNode(fresh)) {
    for (const name of old.getAttributeNames()) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
    const children = [...fresh.childNodes];
    const ids = new Set(children.map(child => child.id));
    for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
    children.forEach((child, index) => {
      const kept = child.id && [...old.children].find(other => other.id === child.id);
      if (kept && kept !== old.childNodes[index]) old.insertBefore(kept, old.childNodes[index]);
      if (old.childNodes[index] && (kept || !old.childNodes[index].id)) update(old.childNodes[index], child);
      else old.insertBefore(child, old.childNodes[index] ?? null);
    });
    while (old.childNodes.length > children.length) old.lastChild.remove();
  }
}

// On the projector, the text is as large as the screen has room for.
function fit() {
  if (!document.body.matches(".projector")) return;
  for (let percent = innerWidth > 600 ? 160 : 100; percent >= 50; percent -= 5) {
    main.style.fontSize = `${percent}%`;
    const isCut = [...main.querySelectorAll("pre")].some(code => code.scrollWidth > code.clientWidth);
    if (!isCut && document.documentElement.scrollHeight <= innerHeight) break;
  }
}

async function ask(options) {
  const signal = AbortSignal.timeout(8000);
  const reply = await fetch("live", { signal, ...options }).catch(() => Promise.reject(Error(SILENT)));
  if (!reply.ok) throw Error((await reply.json()).refusal);
  return reply.text();
}

async function refresh() {
  try {
    const fresh = document.createElement("main");
    fresh.innerHTML = await ask();
    update(main, fresh);
    fit();
    if (notice.textContent === trouble) notice.textContent = "";
  } catch (error) {
    notice.textContent = trouble = error.message;
  }
}

main.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const body = new URLSearchParams(button.value);
  body.set("helper", document.querySelector("#helper").value);
  notice.textContent = await ask({ method: "POST", body }).catch(error => error.message);
  refresh();
});

addEventListener("resize", fit);
fit();
notice.addEventListener("click", () => (notice.textContent = ""));

(async () => {
  for (;;) {
    await new Promise(resolve => setTimeout(resolve, pause));
    await refresh();
  }
})();

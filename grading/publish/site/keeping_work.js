// Looks after work that exists only in this browser. Safari may clear a site's storage after a
// week without a visit, so ask the browser to keep it, and show what was never downloaded.

const SITE = new URL(".", import.meta.url);

async function until(isReady) {
  while (!isReady()) await new Promise((resolve) => setTimeout(resolve, 50));
}

await until(() => window.jupyterapp);
const app = window.jupyterapp;
const { contents } = app.serviceManager;
// The Download button in overrides.json.
app.commands.addCommand("course:download", { execute: () => download(app.shell.currentWidget) });

// A program that a notebook's cells save, as grading/submission/carried_files.py reads it.
async function programOf(path, notebook) {
  const folder = textOf(notebook).match(/^%%savefile (\w+)\//m)?.[1];
  if (!folder) return null;
  const beside = path.replace(/[^/]*$/, folder);
  const listing = await contents.get(beside, { content: true }).catch(() => null);
  const texts = {};
  for (const file of listing?.content ?? []) {
    if (file.name.endsWith(".py")) {
      const read = await contents.get(file.path, { type: "file", format: "text", content: true });
      texts[file.name.slice(0, -3)] = read.content;
    }
  }
  return listing && { format: 1, folder, time: Date.now() / 1000, texts };
}

function textOf(notebook) {
  return notebook.cells.map((cell) => [cell.source].flat().join("")).join("\n");
}

// crypto.subtle is missing over plain HTTP.
function digestOf(text) {
  let digest = 0;
  for (const character of text) digest = (Math.imul(digest, 31) + character.codePointAt(0)) | 0;
  return `${text.length} ${digest}`;
}

// What a download would hold, without outputs. Null for a lesson as the site hands it out.
async function workIn(path) {
  const notebook = (await contents.get(path, { content: true })).content;
  const text = textOf(notebook);
  const program = await programOf(path, notebook);
  if (!program && text === (await handedOut(path))) return null;
  return digestOf(text + JSON.stringify(Object.entries(program?.texts ?? {}).sort()));
}

const originals = new Map();
function handedOut(path) {
  if (!originals.has(path)) {
    const file = fetch(new URL(`files/${encodeURIComponent(path)}`, SITE));
    originals.set(path, file.then((reply) => reply.json()).then(textOf).catch(() => ""));
  }
  return originals.get(path);
}

const keyOf = (path) => `downloaded ${SITE.pathname}${path}`;
const notDownloaded = new Set();
let hasAskedToKeep = false;

async function look(path) {
  const work = await workIn(path).catch(() => null); // it may have been renamed or deleted
  if (work && work !== localStorage.getItem(keyOf(path))) notDownloaded.add(path);
  else notDownloaded.delete(path);
  if (work && !hasAskedToKeep) {
    hasAskedToKeep = true; // not before there is work, since Firefox asks the student
    navigator.storage?.persist?.();
  }
  showReminder();
}

// A lesson that was never saved here still has the site's own date, and need not be read.
const siteDates = fetch(new URL("api/contents/all.json", SITE))
  .then((reply) => reply.json())
  .then(({ content }) => new Map(content.map((file) => [file.path, file.last_modified])))
  .catch(() => new Map());

async function lookIn(folder) {
  const dates = await siteDates;
  for (const file of (await contents.get(folder, { content: true })).content) {
    const isSaved = file.last_modified !== dates.get(file.path);
    if (isSaved && file.path.endsWith(".ipynb")) await look(file.path);
  }
}

const reminder = document.createElement("div");
reminder.id = "not-downloaded";
reminder.setAttribute("role", "status");
reminder.style.cssText = `position: fixed; top: 0; right: 0; z-index: 100; height: 27px;
  box-sizing: border-box; max-width: calc(100vw - 470px); min-width: 280px; padding: 0 10px;
  overflow-x: auto; scrollbar-width: none; white-space: nowrap; color: #212121;
  background: #ffe9a8; font: 13px/27px var(--jp-ui-font-family)`;
reminder.title = "This browser may clear your work, even within a week. Download it when you stop.";

function showReminder() {
  const paths = [...notDownloaded].sort();
  if (reminder.dataset.paths === paths.join()) return;
  reminder.dataset.paths = paths.join();
  reminder.hidden = !paths.length;
  reminder.replaceChildren("Download before you leave:", ...paths.map(buttonFor));
}

function buttonFor(path) {
  const button = document.createElement("button");
  button.textContent = path.replace(/\.ipynb$/, "");
  button.style.cssText = "margin-left: 8px; cursor: pointer; font: inherit; line-height: 16px";
  button.onclick = async () => {
    const panel = await app.commands.execute("docmanager:open", { path });
    await panel.context.ready;
    await until(() => app.shell.currentWidget === panel); // which is the one that gets downloaded
    await download(panel);
  };
  return button;
}

async function download(panel) {
  const { path } = panel.context;
  await app.commands.execute("docmanager:save-all"); // an editor may hold part of the program
  const program = await programOf(path, panel.model.toJSON());
  if (program) panel.model.setMetadata("cardlib_files", program);
  await panel.context.save();
  await app.commands.execute("docmanager:download");
  localStorage.setItem(keyOf(path), await workIn(path));
  await look(path);
}

// If one save starts while another is under way, as the automatic one often is, Jupyter takes the
// other for someone else's change, and offers to throw the student's latest work away.
const savesInTurn = new WeakSet();
function saveInTurn(context) {
  if (!context || savesInTurn.has(context)) return;
  savesInTurn.add(context);
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(save, save));
}

app.shell.currentChanged.connect((_, { newValue }) => saveInTurn(newValue?.context));
saveInTurn(app.shell.currentWidget?.context);
contents.fileChanged.connect((_, { oldValue, newValue }) => {
  for (const path of new Set([oldValue?.path, newValue?.path])) {
    if (path?.endsWith(".ipynb")) look(path);
    else if (path?.endsWith(".py")) lookIn(path.split("/").slice(0, -2).join("/"));
  }
});
window.addEventListener("beforeunload", (event) => notDownloaded.size && event.preventDefault());

await app.restored;
showReminder();
document.body.append(reminder);
await lookIn("");
reminder.dataset.ready = "yes";

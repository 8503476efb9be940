// Sends the user's edits to meshink, one request at a time, and shows what comes back.

/**
 * @typedef {string | boolean} Setting A flag's value, or whether a switch is given.
 * @typedef {{section: string, flag: string, label: string, setting: Setting,
 *   choices: {label: string, setting: Setting}[]}} Control
 * @typedef {{azimuth: number, elevation: number, zoom: number}} Camera
 * @typedef {Camera & {title: string, command: string, svg: string | null, error: string | null,
 *   warnings: string[], light: number[], orbits: boolean, controls: Control[],
 *   parts: {name: string, shown: boolean}[] | null}} Answer
 * @typedef {{flags: Record<string, Setting>, parts: [string, boolean][], draft: boolean}} Edit
 */

const DEGREES_PER_PIXEL = 0.4;
/** In milliseconds: the rest after which a draft gives way to the real picture. */
const REST = 200;
/** In milliseconds: how often to ask whether the model's file has changed. */
const WATCH = 500;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const stage = byId("stage");
const picture = /** @type {HTMLImageElement} */ (byId("picture"));
const save = /** @type {HTMLAnchorElement} */ (byId("save"));
const lights = /** @type {HTMLInputElement[]} */ ([byId("around"), byId("height")]);

/** @type {Camera} Ahead of the picture while the user moves it. */
let camera = { azimuth: 0, elevation: 0, zoom: 1 };
/** @type {Edit | null} What is still to be sent. */
let pending = null;
/** @type {{x: number, y: number} | null} Where the pointer last was in a drag. */
let grip = null;
let [orbits, sending, isDraft, stopped] = [false, false, false, false];
let resting = 0;
/** @type {string | null} Why the user's last edit was undone. */
let refusal = null;

/**
 * @param {Edit["flags"]} flags
 * @param {boolean} [draft] Whether more is coming.
 * @param {Edit["parts"]} [parts]
 */
function edit(flags, draft = false, parts = []) {
  // A flag that is set again moves to the end, since a later one may displace an earlier.
  const earlier = Object.entries(pending?.flags ?? {}).filter(([flag]) => !(flag in flags));
  pending = {
    flags: { ...Object.fromEntries(earlier), ...flags },
    parts: [...(pending?.parts ?? []), ...parts],
    draft,
  };
  isDraft = draft;
  clearTimeout(resting);
  if (draft && !grip) resting = setTimeout(() => edit({}), REST);
  document.body.ariaBusy = "true";
  if (!sending && !stopped) void send();
}

/** @param {string} path @param {object} [body] */
async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  return response.json();
}

async function send() {
  sending = true;
  try {
    // The next picture is drawn while the browser decodes this one.
    let shown = Promise.resolve();
    while (pending) {
      const sent = pending;
      pending = null;
      document.body.classList.add("waiting");
      /** @type {[Answer, void]} */
      const [answer] = await Promise.all([ask("edit", sent), shown]);
      document.body.classList.remove("waiting");
      if (Object.keys(sent.flags).length || sent.parts.length) refusal = answer.svg ? null : answer.error;
      shown = show(answer, sent.draft);
      if (!pending) await shown;
    }
    document.body.ariaBusy = String(isDraft);
  } catch {
    stop("meshink has stopped. The command below gives the last picture.");
  }
  sending = false;
}

/** @param {Answer} answer @param {boolean} draft */
async function show(answer, draft) {
  if (answer.svg !== null) {
    // As an image, an SVG can run nothing and fetch nothing.
    const old = picture.src;
    // A data address loads sooner than a blob, but only a blob holds a picture of any size.
    picture.src = draft
      ? `data:image/svg+xml,${encodeURIComponent(answer.svg)}`
      : URL.createObjectURL(new Blob([answer.svg], { type: "image/svg+xml" }));
    await picture.decode().catch(() => (answer.error ??= "The browser cannot show this picture."));
    picture.hidden = false;
    if (draft) save.removeAttribute("href");
    else save.href = picture.src;
    if (old.startsWith("blob:")) URL.revokeObjectURL(old);
  }
  byId("command").replaceChildren(...answer.command.split(/(?<= )/).map((word) => make("span", "", word)));
  byId("error").textContent = answer.error ?? refusal;
  if (pending || grip || stopped) return;

  ({ orbits } = answer);
  stage.classList.toggle("fixed", !orbits);
  if (!orbits) byId("hint").textContent = "A sheet has its own views.";
  answer.controls.forEach(showControl);
  if (draft) return;
  camera = { azimuth: answer.azimuth, elevation: answer.elevation, zoom: answer.zoom };
  lights.forEach((slider, index) => (slider.value = String(answer.light[index])));
  picture.alt = byId("title").textContent = answer.title;
  document.title = `${answer.title} · meshink`;
  save.download = `${answer.title.replace(/^.*[\\/]|\.[^.]*$/g, "")}.svg`;
  byId("warnings").replaceChildren(...answer.warnings.map((text) => make("li", "", text)));
  showParts(answer.parts ?? []);
}

/** Strings become text, never markup.
 * @param {string} tag @param {string} className @param {(Node | string)[]} children */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** A checkbox, or with the name of a `group` a radio button.
 * @param {string} text @param {(checked: boolean) => void} change @param {string} [group] */
function labelled(text, change, group) {
  const input = document.createElement("input");
  Object.assign(input, { type: group ? "radio" : "checkbox", name: group ?? "", value: text });
  input.addEventListener("change", () => change(input.checked));
  const label = make("label", group ? "chip" : "switch", input, make("span", "", text));
  return Object.assign(label, { title: text });
}

/** Makes the inputs anew only if their names change, so that the keyboard keeps its place.
 * @param {Element} holder @param {string[]} names @param {boolean[]} checked
 * @param {(name: string, index: number) => Element} makeInput */
function showInputs(holder, names, checked, makeInput) {
  const inputs = () => [...holder.querySelectorAll("input")];
  if (JSON.stringify(inputs().map((input) => input.value)) !== JSON.stringify(names)) {
    holder.replaceChildren(...names.map(makeInput));
  }
  inputs().forEach((input, index) => (input.checked = checked[index]));
}

/** @param {Control} control */
function showControl({ section, flag, label, choices, setting }) {
  let holder = document.getElementById(`flag-${flag}`);
  if (!holder) {
    holder = make("div", choices.length ? "" : "switch");
    holder.id = `flag-${flag}`;
    if (choices.length) Object.assign(holder, { role: "radiogroup", ariaLabel: label });
    byId(section).append(choices.length ? make("div", "row", make("span", "", label), holder) : holder);
  }
  if (!choices.length) {
    return showInputs(holder, [label], [setting !== false], () => labelled(label, (on) => edit({ [flag]: on })));
  }
  showInputs(
    holder,
    choices.map((choice) => choice.label),
    choices.map((choice) => choice.setting === setting),
    (name, index) => labelled(name, () => edit({ [flag]: choices[index].setting }), flag),
  );
}

/** @param {{name: string, shown: boolean}[]} parts */
function showParts(parts) {
  byId("parts").hidden = parts.length === 0;
  showInputs(
    byId("names"),
    parts.map((part) => part.name),
    parts.map((part) => part.shown),
    (name) => labelled(name, (shown) => edit({}, false, [[name, shown]])),
  );
}

/** @param {string} message */
function stop(message) {
  if (stopped) return;
  [stopped, orbits] = [true, false];
  document.body.ariaBusy = "false";
  document.body.classList.remove("waiting");
  byId("panel").inert = byId("done").hidden = true;
  byId("hint").textContent = message;
}

/** Angles are whole degrees, which keeps the command short.
 * @param {number} around @param {number} up */
function orbit(around, up) {
  if (!orbits) return;
  camera.azimuth += around;
  camera.elevation = Math.max(-90, Math.min(90, camera.elevation + up));
  const azimuth = Math.round(camera.azimuth);
  const turns = Math.ceil((azimuth - 180) / 360);
  edit({ azimuth: String(azimuth - 360 * turns), elevation: String(Math.round(camera.elevation)) }, true);
}

/** @param {number} factor */
function zoom(factor) {
  if (!orbits) return;
  camera.zoom = Math.max(0.05, Math.min(1000, camera.zoom * factor));
  edit({ zoom: String(Number(camera.zoom.toPrecision(3))) }, true);
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  grip = { x: event.clientX, y: event.clientY };
  stage.setPointerCapture(event.pointerId);
});
stage.addEventListener("pointermove", ({ clientX: x, clientY: y, isPrimary }) => {
  if (!grip || !isPrimary || (x === grip.x && y === grip.y)) return;
  orbit((grip.x - x) * DEGREES_PER_PIXEL, (y - grip.y) * DEGREES_PER_PIXEL);
  grip = { x, y };
});
stage.addEventListener("lostpointercapture", () => {
  grip = null;
  if (isDraft) edit({});
});
stage.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(Math.exp(-pixels / 800));
  },
  { passive: false },
);
stage.addEventListener("keydown", (event) => {
  const step = event.shiftKey ? 1 : 5;
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => orbit(step, 0),
    ArrowRight: () => orbit(-step, 0),
    ArrowUp: () => orbit(0, -step),
    ArrowDown: () => orbit(0, step),
    "+": () => zoom(1.25),
    "=": () => zoom(1.25),
    "-": () => zoom(0.8),
    0: () => zoom(1 / camera.zoom),
  };
  if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
});

for (const slider of lights) {
  slider.addEventListener("input", () => edit({ light: lights.map((it) => it.value).join() }, true));
}

byId("copy").addEventListener("click", async () => {
  const [button, command] = [byId("copy"), byId("command")];
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(command);
    button.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
});

byId("done").addEventListener("click", async () => {
  while (sending) await new Promise((resume) => setTimeout(resume, 20));
  stop("Done. The command is in the terminal too.");
  await ask("done", {}).catch(() => {});
});

async function watch() {
  try {
    if (!sending && !grip && (await ask("stale"))) edit({});
  } catch {
    stop("meshink has stopped. The command below gives the last picture.");
  }
  if (!stopped) setTimeout(watch, WATCH);
}

edit({});
void watch();

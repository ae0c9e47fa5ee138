// The pieces that every panel draws. Words enter the page only as text nodes.

const COLOUR_NAMES = { B: "grey", Y: "yellow", G: "green" };

const byId = (id) => document.getElementById(id);
const capitals = (word) => tilesOf(word).join("");

function counted(number, one, several = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : several}`;
}

function element(tag, attributes = {}, ...content) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...content);
  return made;
}

function button(action, attributes, ...content) {
  const made = element("button", { type: "button", ...attributes }, ...content);
  made.addEventListener("click", action);
  return made;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
function enable(control, enabled) {
  control.setAttribute("aria-disabled", !enabled);
}

/** A word in bold capitals, or in plain lower case if it cannot win. */
function wordElement(word, wins = true) {
  return element("bdi", { class: wins ? "word wins" : "word" }, wins ? capitals(word) : word);
}

function rowLabel(guess, pattern) {
  return `${guess}: ${Array.from(pattern, (mark) => COLOUR_NAMES[mark]).join(", ")}`;
}

function tileRow(guess, pattern, size = "") {
  const tiles = tilesOf(guess).map((letter, place) =>
    element("span", { class: `tile ${pattern[place]}` }, letter),
  );
  const label = { role: "img", "aria-label": rowLabel(guess, pattern) };
  return element("span", { class: `tiles ${size}`, dir: data.direction, ...label }, ...tiles);
}

/** Fill `list` with a button for each step's word: the first `limit`, and the rest on request. */
function listWords(list, steps, limit, choose) {
  list.replaceChildren();
  for (const step of steps.slice(0, limit)) {
    list.append(button(() => choose(step), {}, wordElement(step.guess, false)));
  }
  if (steps.length <= limit) return;
  const showRest = () => {
    listWords(list, steps, Infinity, choose);
    list.children[limit].focus();
  };
  list.append(button(showRest, {}, `${(steps.length - limit).toLocaleString("en")} more…`));
}

// The search panel: the game that leads to a word.

const MATCHES_SHOWN = 18;

/** A form in which case, accents and final letters make no difference. */
function looseForm(text) {
  const plain = text.trim().toUpperCase().normalize("NFD").replace(/\p{Mn}/gu, "");
  return plain.replace(/[ךםןףץ]/g, (final) => String.fromCharCode(final.charCodeAt(0) + 1));
}

class FindPanel {
  /** `follow` is called with a step that the player wants on the board. */
  constructor(follow) {
    this.follow = follow;
    this.input = byId("word");
    this.input.addEventListener("input", () => this.draw());
    byId("search").addEventListener("submit", (event) => {
      event.preventDefault();
      byId("find").querySelector("button")?.click();
    });
    // A word is looked up where it wins, or else where the tree first plays it.
    const steps = [...root.walk()].sort((a, b) => b.wins - a.wins || a.turn - b.turn);
    const byWord = new Map();
    for (const step of steps) if (!byWord.has(step.guess)) byWord.set(step.guess, step);
    this.entries = [...byWord.keys()].sort().map((word) => [looseForm(word), byWord.get(word)]);
  }

  show(step) {
    this.input.value = step.guess;
    this.draw();
    byId("found-path").querySelector("button").focus({ preventScroll: true });
    byId("find").scrollIntoView({ block: "nearest" });
  }

  draw() {
    const typed = this.input.value.trim().normalize("NFC");
    const matches = typed ? this.matching(looseForm(typed)) : [];
    const isTyped = (step) => step.guess === typed.toLowerCase() || capitals(step.guess) === typed;
    const found = matches.length === 1 ? matches[0] : matches.find(isTyped);
    const summary = matches.length
      ? `The tree has ${counted(matches.length, "word")} like that.`
      : "The tree has no such word.";
    byId("found").replaceChildren(...(found ? this.verdict(found) : typed ? [summary] : []));
    byId("found-path").replaceChildren(...(found ? this.path(found) : []));
    listWords(byId("matches"), found ? [] : matches, MATCHES_SHOWN, (step) => this.show(step));
  }

  /** The words that hold `part`, those that start with it first. */
  matching(part) {
    const holding = this.entries.filter(([form]) => form.includes(part));
    holding.sort(([a], [b]) => b.startsWith(part) - a.startsWith(part));
    return holding.map(([, step]) => step);
  }

  verdict(step) {
    const fact = step.wins
      ? ` is found in ${counted(step.turn, "guess", "guesses")}.`
      : ` is not an answer. The tree first plays it as guess ${step.turn}.`;
    return [wordElement(step.guess), fact];
  }

  path(found) {
    const lines = found.path.slice(1).map((step) => {
      const left = element("span", { class: "muted" }, `${step.remaining.toLocaleString("en")} left`);
      return element("div", { class: "step" }, tileRow(step.parent.guess, step.pattern), left);
    });
    if (found.wins) lines.push(element("div", { class: "step" }, tileRow(found.guess, ALL_GREEN)));
    return [...lines, button(() => this.follow(found), {}, "Put it on the board")];
  }
}

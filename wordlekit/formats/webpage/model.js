// The tree, and the position in it. Nothing here draws.

const data = JSON.parse(document.getElementById("data").textContent);
const unusualTiles = new Map(data.tiles);

/** The letters of a word as its tiles show them. */
function tilesOf(word) {
  return unusualTiles.get(word) ?? Array.from(word.toUpperCase());
}

const wordLength = tilesOf(data.root[0]).length;
const ALL_GREEN = "G".repeat(wordLength);

/** One guess of the tree. `pattern` is the colours that lead to it from `parent`. */
class Step {
  constructor([guess, wins, children = {}], parent = null, pattern = null) {
    Object.assign(this, { guess, wins: Boolean(wins), parent, pattern });
    this.turn = parent ? parent.turn + 1 : data.after.length + 1;
    this.children = new Map();
    this.remaining = wins;
    for (const [colours, packed] of Object.entries(children)) {
      const child = new Step(packed, this, colours);
      this.children.set(colours, child);
      this.remaining += child.remaining;
    }
  }

  /** The steps from the root to this one. */
  get path() {
    return this.parent ? [...this.parent.path, this] : [this];
  }

  /** The rows on the board before this guess, each a guess and its colours. */
  get rows() {
    return [...data.after, ...this.path.slice(1).map((step) => [step.parent.guess, step.pattern])];
  }

  /** Every pattern that this guess can get. */
  get patterns() {
    return [...this.children.keys(), ...(this.wins ? [ALL_GREEN] : [])];
  }

  /** The steps that find the answers left, in the order of their words. */
  get answers() {
    return [...this.walk()].filter((step) => step.wins).sort((a, b) => (a.guess < b.guess ? -1 : 1));
  }

  *walk() {
    yield this;
    for (const child of this.children.values()) yield* child.walk();
  }
}

const root = new Step(data.root);

/** The position, which the address mirrors as the colours so far: `#BBBBB-BYBBG`. */
const game = {
  step: root,
  won: false,
  /** Whether the address named colours that this tree does not have. */
  strayed: false,
  listeners: [],

  get address() {
    const patterns = this.step.path.slice(1).map((step) => step.pattern);
    return [...patterns, ...(this.won ? [ALL_GREEN] : [])].join("-");
  },

  moveTo(step, won = false) {
    this.show(step, won, false);
    location.hash = this.address;
  },

  /** Enter the colours of the current guess, if any answer gives them. */
  play(pattern) {
    if (pattern === ALL_GREEN && this.step.wins) this.moveTo(this.step, true);
    else if (this.step.children.has(pattern)) this.moveTo(this.step.children.get(pattern));
  },

  undo() {
    if (this.won && this.step.remaining > 1) this.moveTo(this.step);
    else if (this.step.parent) this.moveTo(this.step.parent);
  },

  followAddress() {
    const patterns = location.hash.slice(1).toUpperCase().split("-").filter(Boolean);
    let step = root;
    while (step.children.has(patterns[0])) step = step.children.get(patterns.shift());
    const won = step.wins && patterns[0] === ALL_GREEN;
    this.show(step, won, patterns.length > Number(won));
  },

  show(step, won, strayed) {
    Object.assign(this, { step, won, strayed });
    for (const listener of this.listeners) listener();
  },
};

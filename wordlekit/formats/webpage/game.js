// The game in progress, which the address mirrors as `#BBBBB-BYBBG`. Nothing here draws.
// A word that is not the tree's stands before its colours there, as in `#BBBBB-crony:BYBBG`.

const game = {
  position: start,
  /** The word that the player has put in place of the advice. */
  ownGuess: null,
  /** The colours on the tiles of the row being entered, or null before the first is set. */
  draft: null,
  /** The player's own rows, kept while other rows stand in their place. */
  setAside: null,
  /** Whether the rows came from the player, and not from a branch or a search. */
  isOwn: true,
  notice: "",
  listeners: [],

  /** The word of the row being entered. */
  get guess() {
    return this.ownGuess ?? this.position.advice;
  },

  get address() {
    let step = root;
    const parts = this.position.rows.map(({ guess, pattern }) => {
      const isTrees = step?.guess === guess;
      step = isTrees ? step.children.get(pattern) : null;
      const name = encodeURIComponent(guess.text).replace(/[-']/g, percentCode);
      return isTrees ? pattern : `${name}:${pattern}`;
    });
    return parts.join("-");
  },

  play(pattern, guess = this.guess) {
    if (guess && !this.position.won) this.moveTo(this.position.after({ guess, pattern }));
  },

  /** Reopen the last row, with its word and its colours still on the tiles. */
  undo() {
    const { rows } = this.position;
    if (!rows.length) return;
    const { guess, pattern } = rows.at(-1);
    this.moveTo(Position.of(rows.slice(0, -1)), { ownGuess: guess, draft: pattern });
  },

  /** Change an earlier row. The later ones stay, and so does one that is partly entered. */
  edit(index, change) {
    const rows = this.position.rows.map((row, at) => (at === index ? { ...row, ...change } : row));
    const entered = { ownGuess: this.draft ? this.guess : this.ownGuess, draft: this.draft };
    this.moveTo(Position.of(rows), entered);
  },

  /** Put other rows on the board, and keep the player's for `bringBack`. */
  replace(rows) {
    if (this.isOwn && this.position.rows.length) this.setAside = this.position;
    this.moveTo(Position.of(rows), { isOwn: false });
  },

  /** Swap the game that was set aside with this one, if this one is the player's too. */
  bringBack() {
    const setAside = this.isOwn && this.position.rows.length ? this.position : null;
    this.moveTo(this.setAside, { setAside });
  },

  moveTo(position, changes = {}) {
    this.show(position, changes);
    if (location.hash.slice(1) !== this.address) location.hash = this.address;
  },

  followAddress() {
    let [position, notice] = [start, ""];
    for (const part of location.hash.slice(1).split("-").filter(Boolean)) {
      const [, name, colours] = part.match(/^(?:(.*):)?(.*)$/);
      const guess = name === undefined ? position.advice : spell(decoded(name));
      const pattern = colours.toUpperCase();
      if (!guess || pattern.length !== wordLength || /[^BYG]/.test(pattern)) {
        notice = "Part of the address is not a row of this game, so the board stops before it.";
        break;
      }
      position = position.after({ guess, pattern });
    }
    this.show(position, { notice });
  },

  show(position, changes) {
    this.update({ position, ownGuess: null, draft: null, isOwn: true, notice: "", ...changes });
  },

  update(changes) {
    Object.assign(this, changes);
    if (this.position.won) this.draft = null;
    if (this.position.won || this.ownGuess === this.position.advice) this.ownGuess = null;
    for (const listener of this.listeners) listener();
  },
};

function percentCode(sign) {
  return `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
}

function decoded(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return "";
  }
}

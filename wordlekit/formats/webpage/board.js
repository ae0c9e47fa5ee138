// The board: the rows played, the row being entered, and the ways to set their colours.

const NEXT_MARK = { B: "Y", Y: "G", G: "B" };

function withMark(pattern, place, mark) {
  return pattern.slice(0, place) + mark + pattern.slice(place + 1);
}

/** Make `group` a row of buttons. They are reused, so that the one in use keeps the focus. */
function drawTiles(group, { guess, pattern }, change) {
  group.dir = data.direction;
  group.onclick = ({ target }) => {
    const place = [...group.children].indexOf(target);
    if (place >= 0) change(withMark(pattern, place, NEXT_MARK[pattern[place]]));
  };
  for (const [place, letter] of guess.tiles.entries()) {
    const tile = group.children[place] ?? group.appendChild(element("button", { type: "button" }));
    paintTile(tile, letter, pattern[place]);
    tile.setAttribute("aria-label", `${letter}, ${COLOUR_NAMES[pattern[place]]}`);
  }
}

class Board {
  constructor() {
    this.input = byId("colours");
    this.input.addEventListener("input", (event) => event.isComposing || this.readTyped());
    this.input.addEventListener("compositionend", () => this.readTyped());
    /** The marks typed so far. The field shows them for as long as the tiles do. */
    this.typed = "";
    byId("board").append(...givenRows.map((row) => tileRow(row, "large")));
    byId("entry").addEventListener("submit", (event) => event.preventDefault());
    // The second click of a double click would enter a grey row that nobody saw.
    const enters = (pattern) => (event) => event.detail > 1 || game.play(pattern());
    byId("next").addEventListener("click", enters(() => game.draft ?? ALL_GREY));
    byId("all-green").addEventListener("click", enters(() => ALL_GREEN));
  }

  draw() {
    const { position, guess, draft } = game;
    const groups = [...byId("board").children].slice(givenRows.length);
    for (const group of groups.slice(position.rows.length)) group.remove();
    for (const [index, row] of position.rows.entries()) {
      const label = `Row ${givenRows.length + index + 1}`;
      const attributes = { class: "tiles large", role: "group", "aria-label": label };
      const group = groups[index] ?? byId("board").appendChild(element("div", attributes));
      drawTiles(group, row, (pattern) => game.edit(index, { pattern }));
    }
    // With nothing to enter, the controls stay in place, so that a stray tap meets no other.
    byId("draft").hidden = !guess;
    for (const id of ["next", "all-green"]) enable(byId(id), Boolean(guess));
    if (guess) {
      const row = { guess, pattern: draft ?? ALL_GREY };
      drawTiles(byId("draft"), row, (pattern) => game.update({ draft: pattern }));
    }
    if (draft !== this.typed.padEnd(wordLength, "B")) this.typed = "";
    this.input.value = this.typed;
    byId("preview").replaceChildren(...this.preview());
  }

  /** What the tiles would lead to. It never complains, since they pass through wrong colours. */
  preview() {
    const { position, guess, draft } = game;
    if (!guess) return [muted("Tap a tile to change it.")];
    const help = [muted("Tap each tile until it matches your game.")];
    if (!draft || this.typed) return help;
    const { won, step, fits } = position.after({ guess, pattern: draft });
    if (won) return ["That wins."];
    if (!step) return fits.length ? [`${counted(fits.length, "word")} would fit.`] : help;
    return ["Then play ", wordElement(step.guess), ` (${counted(step.remaining, "answer")} left)`];
  }

  /** A whole row is played at its last mark, so a game can be typed straight through. */
  readTyped() {
    const text = this.input.value;
    // One key that is no colour is dropped. Anything longer was pasted.
    const isOneKey = text.length <= this.typed.length + 1;
    const rows = isOneKey ? inRows(marksIn(text)) : rowsIn(text);
    if (rows.length || this.typed) this.enter(rows);
    else this.draw();
  }

  type(mark) {
    this.input.focus();
    this.enter(inRows(this.typed + mark));
  }

  enter(rows) {
    const whole = rows.filter((row) => row.pattern.length === wordLength);
    this.typed = "";
    if (whole.length > 1) return this.enterGame(whole);
    if (whole.length) game.play(whole[0].pattern, whole[0].guess);
    else if (game.guess) this.typed = rows[0]?.pattern ?? "";
    game.update({ draft: this.typed ? this.typed.padEnd(wordLength, "B") : null });
  }

  /** Several rows at once are a game from its start, so those on the board are not repeated. */
  enterGame(rows) {
    const isAt = (start) => (old, index) => rows[start + index]?.pattern === old.pattern;
    const skipped = givenRows.every(isAt(0)) ? givenRows.length : 0;
    if (!game.position.rows.every(isAt(skipped))) game.replace([]);
    let draft = null;
    for (const { guess, pattern } of rows.slice(skipped + game.position.rows.length)) {
      // Squares do not say which word won, so that row waits for the player.
      if (!guess && pattern === ALL_GREEN) draft = pattern;
      else game.play(pattern, guess);
    }
    const notice = "The colours are under the page's guesses. Change any that you did not play.";
    game.update({ draft, notice: rows.every((row) => row.guess) ? "" : notice });
  }

  /** Enter plays only a row that is set, not the grey one that follows a typed row. */
  confirm() {
    if (game.draft && !this.typed) game.play(game.draft);
  }

  /** Take back a typed mark, or else a coloured tile, or else reopen the row before. */
  erase() {
    if (this.typed) return this.enter(inRows(this.typed.slice(0, -1)));
    if (!game.draft) return game.undo();
    const last = game.draft.search(/[YG]B*$/);
    game.update({ draft: last < 0 ? null : withMark(game.draft, last, "B") });
  }
}

// The game panel: the guess to play, the colours that it got, and the words left.

const WORDS_SHOWN = 60;
const WORDS_SHOWN_UNASKED = 24;
const NEXT_MARK = { B: "Y", Y: "G", G: "B" };
const SIGNS = { B: "Bb0⬛⬜", Y: "Yy1🟨🟦", G: "Gg2🟩🟧" };

/** The marks that typed letters, digits or pasted squares stand for. */
function marksIn(text) {
  const markOf = (sign) => Object.keys(SIGNS).find((mark) => SIGNS[mark].includes(sign)) ?? "";
  return Array.from(text, markOf).join("");
}

class PlayPanel {
  /** `showWord` is called with the step of a word that the player picks. */
  constructor(showWord) {
    this.showWord = showWord;
    this.input = byId("colours");
    this.input.addEventListener("input", (event) => event.isComposing || this.readTyped());
    this.input.addEventListener("compositionend", () => this.readTyped());
    this.input.addEventListener("keydown", (event) => {
      // A typed row is played at its last mark, so the Enter after it must not play a grey one.
      if (event.key === "Enter" && !this.isMeant) event.preventDefault();
    });
    byId("draft").dir = data.direction;
    byId("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      game.play(this.draft);
    });
    byId("undo").addEventListener("click", () => game.undo());
    byId("restart").addEventListener("click", () => game.moveTo(root));
    byId("left").addEventListener("toggle", () => this.drawWordsLeft());
  }

  get isOver() {
    return game.won || game.step.remaining === 1;
  }

  draw() {
    const { step } = game;
    const hadFocus = byId("entry").contains(document.activeElement);
    const rows = [...step.rows, ...(this.isOver ? [[step.guess, ALL_GREEN]] : [])];
    byId("board").replaceChildren(...rows.map((row) => tileRow(...row, "large")));
    this.drawAdvice();
    byId("entry").hidden = byId("left").hidden = this.isOver;
    byId("draft").replaceChildren(
      ...tilesOf(step.guess).map((letter, place) => button(() => this.cycle(place), {}, letter)),
    );
    this.input.value = "";
    this.setDraft("", false);
    for (const id of ["undo", "restart"]) enable(byId(id), game.address !== "");
    byId("left-count").textContent = `The ${counted(step.remaining, "word")} left`;
    byId("left").open = step.remaining <= WORDS_SHOWN_UNASKED;
    this.drawWordsLeft();
    if (hadFocus && (this.isOver || !byId("entry").contains(document.activeElement))) this.focus();
  }

  /** From the advice, the colour keys work and Tab leads to the tiles. */
  focus() {
    byId("advice").focus({ preventScroll: true });
  }

  drawAdvice() {
    const { step, won } = game;
    const cap = data.maxGuesses;
    const limit = cap === null ? "" : step.turn > cap ? `, past the limit of ${cap}` : ` of ${cap}`;
    byId("turn").textContent = `Guess ${step.turn}${limit}`;
    const lead = won ? "Solved: " : this.isOver ? "The answer is " : "Play ";
    byId("advice").replaceChildren(lead, wordElement(step.guess));
    const chance = step.wins ? "This guess can win." : "This guess cannot win.";
    const outlook = this.isOver ? "" : `${counted(step.remaining, "word")} left. ${chance}`;
    const strayed = "The address names colours that this tree lacks, so the game stops here.";
    byId("outlook").replaceChildren(
      game.strayed ? element("span", { class: "warning" }, strayed) : outlook,
    );
  }

  drawWordsLeft() {
    const steps = byId("left").open ? game.step.answers : [];
    listWords(byId("left-words"), steps, WORDS_SHOWN, this.showWord);
  }

  cycle(place) {
    const marks = Array.from(this.draft);
    marks[place] = NEXT_MARK[marks[place]];
    this.input.value = "";
    this.setDraft(marks.join(""), true);
  }

  /** A whole row of possible colours is played at once, so a game can be typed straight through. */
  readTyped() {
    const colours = this.input.value.replace(/^.*:/, ""); // A pasted row, such as salet:BBBGY.
    const marks = marksIn(colours).slice(0, wordLength);
    this.input.value = marks;
    this.setDraft(marks, marks.length === wordLength);
    if (marks.length === wordLength) game.play(marks);
  }

  type(mark) {
    if (this.isOver) return;
    this.input.focus();
    this.input.value += mark;
    this.readTyped();
  }

  erase() {
    if (!this.input.value) return game.undo();
    this.input.value = this.input.value.slice(0, -1);
    this.readTyped();
  }

  /** `isMeant` says that the player has set the row, and is not just part of the way through it. */
  setDraft(marks, isMeant) {
    this.draft = marks.padEnd(wordLength, "B");
    this.isMeant = isMeant;
    for (const [place, tile] of Array.from(byId("draft").children).entries()) {
      const mark = this.draft[place];
      tile.className = `tile ${mark}`;
      tile.setAttribute("aria-label", `${tile.textContent}, ${COLOUR_NAMES[mark]}`);
    }
    const { guess, patterns } = game.step;
    const isPossible = patterns.includes(this.draft);
    enable(byId("next"), isPossible);
    byId("preview").replaceChildren(this.preview());
    const near = isMeant && !isPossible ? this.nearPatterns() : [];
    const offer = (colours) => button(() => game.play(colours), {}, tileRow(guess, colours));
    byId("near").replaceChildren(...near.map(offer));
  }

  preview() {
    const next = game.step.children.get(this.draft);
    const help = "Tap each tile until it matches your game.";
    if (!this.isMeant) return element("span", { class: "muted" }, help);
    if (next?.remaining === 1) return element("span", {}, "Then it is ", wordElement(next.guess));
    if (next) {
      const left = ` (${counted(next.remaining, "word")} left)`;
      return element("span", {}, "Then play ", wordElement(next.guess), left);
    }
    if (this.draft === ALL_GREEN && game.step.wins) return "That wins.";
    const hint = this.nearPatterns().length ? "These differ by one tile:" : "Check the rows above.";
    return element("span", { class: "warning" }, `No answer left gives these colours. ${hint}`);
  }

  nearPatterns() {
    const slips = (pattern) => Array.from(pattern).filter((mark, at) => mark !== this.draft[at]);
    return game.step.patterns.filter((pattern) => slips(pattern).length === 1);
  }
}

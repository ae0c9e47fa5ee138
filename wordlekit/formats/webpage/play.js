// The game panel around the board: the advice, the player's own words, and the words that fit.

const WORDS_SHOWN = 24;
const REPAIRS_SHOWN = 4;

class PlayPanel {
  constructor() {
    this.ownWord = byId("own-word");
    byId("own").addEventListener("submit", (event) => {
      event.preventDefault();
      this.useOwnWord();
    });
    byId("undo").addEventListener("click", () => game.undo());
    byId("restart").addEventListener("click", () => game.replace([]));
    byId("left").addEventListener("toggle", () => this.drawWords());
  }

  draw() {
    const { position } = game;
    byId("turn").replaceChildren(...this.turn());
    byId("advice").replaceChildren(...this.advice());
    byId("outlook").replaceChildren(this.outlook());
    byId("notice").textContent = game.notice || this.remark();
    byId("offers").replaceChildren(...this.offers());
    for (const id of ["undo", "restart"]) enable(byId(id), position.rows.length > 0);
    if (position === this.drawn) return;
    this.drawn = position;
    this.drawRepairs();
    this.drawRowChoice();
    byId("left").hidden = position.won || !position.fits.length;
    byId("left-count").textContent = `Words that fit: ${NUMBERS.format(position.fits.length)}`;
    byId("left").open = !position.step || position.answers.length <= WORDS_SHOWN;
    this.drawWords();
  }

  /** From the advice, the colour keys work and Tab leads to the tiles. */
  focus() {
    byId("advice").focus({ preventScroll: true });
  }

  turn() {
    const { won, step, advice } = game.position;
    const [turn, cap] = [game.position.turn - won, data.maxGuesses];
    const limit = cap === null ? "" : turn > cap ? `, past the limit of ${cap}` : ` of ${cap}`;
    const isSuggestion = advice && !step && !game.ownGuess;
    const mark = isSuggestion ? [" ", element("strong", { id: "unproven" }, "not proven")] : [];
    return [`Guess ${turn}${limit}`, ...mark];
  }

  advice() {
    const { won, rows, step, advice } = game.position;
    if (won) return ["Solved: ", wordElement(rows.at(-1).guess)];
    if (game.ownGuess) return ["Your word: ", wordElement(game.ownGuess)];
    return advice ? [step ? "Play " : "Try ", wordElement(advice)] : ["No known word fits"];
  }

  outlook() {
    const { won, step, fits, answers } = game.position;
    if (won) return "You entered a row of greens.";
    if (!fits.length) {
      const known = counted(words.size, "word");
      const text = `Check your rows. If they are right, this page's ${known} lack the answer.`;
      return element("span", { class: "warning" }, text);
    }
    const others = counted(fits.length - answers.length, "other word");
    if (!answers.length) {
      const verb = fits.length === 1 ? "does" : "do";
      return `The tree ends here: none of its answers fits, but ${others} ${verb}.`;
    }
    const verb = answers.length === 1 ? "fits" : "fit";
    const too = fits.length > answers.length ? `, and ${others}` : "";
    const left = `${NUMBERS.format(answers.length)} of the tree's answers ${verb}${too}.`;
    return `${step ? "" : "Off the tree. "}${left} ${this.prospect()}`.trim();
  }

  /** What the guess does, as far as the tree's answers go. */
  prospect() {
    const { guess, position } = game;
    if (position.answers.length === 1) return "";
    if (!position.answers.includes(guess)) return "This guess narrows them down.";
    if (!data.weighted) return "This guess is one of those answers.";
    const chance = percent(guess.weight / totalWeight(position.answers));
    return `Among those answers, this one's chance is ${chance}.`;
  }

  remark() {
    const { ownGuess, position } = game;
    if (ownGuess && !position.isLegal(ownGuess)) {
      return `${ownGuess.capitals} breaks the rules of ${data.mode} mode. You can still enter it.`;
    }
    if (ownGuess && !ownGuess.isCarried) {
      return `This page does not know ${ownGuess.capitals}. You can still enter it.`;
    }
    if (ownGuess || !position.step?.lostWeight) return "";
    const share = percent(position.step.lostWeight / position.step.weight);
    const whole = data.weighted ? "its answers left, by chance" : "its answers left";
    return `The tree runs out of guesses for ${share} of ${whole}.`;
  }

  offers() {
    const { ownGuess, setAside, position } = game;
    const offers = [];
    if (ownGuess && position.advice) {
      const useAdvice = () => game.update({ ownGuess: null, notice: "" });
      offers.push(button(useAdvice, {}, "Use ", wordElement(position.advice), " instead"));
    }
    if (setAside) {
      const label = `Bring back your game (${counted(setAside.rows.length, "row")})`;
      offers.push(button(() => game.bringBack(), { id: "bring-back" }, label));
    }
    return offers;
  }

  /** When the tree's answers run out, a wrong tile is as likely a cause as a rare word. */
  drawRepairs() {
    const { position } = game;
    const isLost = !position.won && !position.answers.length;
    const among = position.fits.length ? start.answers : start.fits;
    const repairs = isLost ? position.repairs(among).slice(0, REPAIRS_SHOWN) : [];
    const offer = ({ index, row }) =>
      button(() => game.edit(index, row), {}, `Row ${givenRows.length + index + 1} `, tileRow(row));
    byId("repairs").hidden = !repairs.length;
    byId("near").replaceChildren(...repairs.map(offer));
  }

  /** The rows whose word can be changed. The latest is chosen. */
  drawRowChoice() {
    const { rows, won } = game.position;
    const options = Array.from({ length: rows.length + !won }, (_, index) =>
      element("option", { value: index }, `Row ${givenRows.length + index + 1}`),
    );
    byId("own-row").replaceChildren(...options);
    byId("own-row").selectedIndex = options.length - 1;
  }

  useOwnWord() {
    const guess = spell(this.ownWord.value);
    if (!guess) return game.update({ notice: `Type a word of ${wordLength} letters.` });
    const index = Number(byId("own-row").value);
    this.ownWord.value = "";
    if (index < game.position.rows.length) game.edit(index, { guess });
    else this.choose(guess);
    this.focus();
  }

  choose(ownGuess) {
    game.update({ ownGuess, notice: "" });
    this.focus();
    byId("advice").scrollIntoView({ block: "nearest" });
  }

  drawWords() {
    const { fits, answers } = game.position;
    const total = totalWeight(answers);
    const chip = (word) => {
      const chance = data.weighted && word.weight ? [" ", muted(percent(word.weight / total))] : [];
      return button(() => this.choose(word), {}, wordElement(word, false), ...chance);
    };
    const lists = { "left-words": answers, "other-words": fits.slice(answers.length) };
    for (const [id, some] of Object.entries(lists)) {
      byId(id).parentElement.hidden = !some.length;
      listChips(byId(id), byId("left").open ? some : [], WORDS_SHOWN, chip);
    }
  }
}

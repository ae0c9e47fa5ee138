// Reads typed and pasted colours.

const SIGNS = { B: "Bb0⬛⬜", Y: "Yy1🟨🟦", G: "Gg2🟩🟧" };
const SQUARES = /[⬛⬜🟨🟦🟩🟧]/gu;
/** The line that a shared game starts with, such as `Wordle 1,201 3/6*`. */
const SHARE_TITLE = /#?\d[\d,.\s]*\s[\dX]+\/\d+\*?/giu;

/** The marks that letters, digits or squares stand for. Any other sign is dropped. */
function marksIn(text) {
  const markOf = (sign) => Object.keys(SIGNS).find((mark) => SIGNS[mark].includes(sign)) ?? "";
  return Array.from(text, markOf).join("");
}

/** The rows in a text. The last may be cut short, and only `salet:BBBGY` names its `guess`. */
function rowsIn(text) {
  const squares = text.match(SQUARES);
  if (squares) return inRows(marksIn(squares.join("")));
  const pieces = text.replace(SHARE_TITLE, " ").split(/\s+/);
  if (!text.includes(":")) {
    return inRows(marksIn(pieces.filter((piece) => /^[BYG012,-]+$/i.test(piece)).join("")));
  }
  return pieces.flatMap((piece) => {
    const [, name, colours] = piece.match(/^(.+):([BYG012x.-]+)$/i) ?? [];
    const guess = colours?.length === wordLength && spell(name);
    return guess ? [{ guess, pattern: marksIn(colours.replace(/[x.-]/gi, "B")) }] : [];
  });
}

function inRows(marks) {
  const patterns = marks.match(new RegExp(`.{1,${wordLength}}`, "g")) ?? [];
  return patterns.map((pattern) => ({ pattern }));
}

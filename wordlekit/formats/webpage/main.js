// Joins the panels to the game, the address and the keyboard.

function follow(step) {
  game.replace(step.rows);
  byId("play").scrollIntoView({ block: "nearest" });
}

const board = new Board();
const playPanel = new PlayPanel();
const branchPanel = new BranchPanel(follow);
const findPanel = new FindPanel((step) => {
  follow(step);
  playPanel.focus();
});

const takesWords = (target) => target.matches?.("#word, #own *");

function onKey(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || takesWords(target)) return;
  const mark = key.length === 1 ? marksIn(key) : "";
  if (key === "/") {
    findPanel.input.focus();
    findPanel.input.select();
  } else if (mark && target !== board.input) {
    board.type(mark);
  } else if (key === "Enter" && target.matches("body, #advice, #colours, .tile")) {
    board.confirm();
  } else if (key === "Backspace" && !(target === board.input && board.typed)) {
    // Neither a held key nor a change to an earlier row may unwind the game.
    if (!event.repeat && !byId("board").contains(target)) board.erase();
  } else {
    return;
  }
  event.preventDefault();
}

function onPaste(event) {
  if (takesWords(event.target)) return;
  event.preventDefault();
  const rows = rowsIn(event.clipboardData.getData("text"));
  if (rows.length) board.enter(rows);
  else game.update({ notice: "The pasted text has no colours." });
}

function draw() {
  const focused = document.activeElement;
  const wasPlaying = byId("play").contains(focused);
  for (const panel of [board, playPanel, branchPanel]) panel.draw();
  if (wasPlaying && !focused.offsetParent) playPanel.focus();
}

document.documentElement.style.setProperty("--letters", wordLength);
document.querySelector("main").hidden = false;
document.addEventListener("keydown", onKey);
document.addEventListener("paste", onPaste);
window.addEventListener("hashchange", () => {
  if (location.hash.slice(1) !== game.address) game.followAddress();
});
game.listeners.push(draw);
game.followAddress();

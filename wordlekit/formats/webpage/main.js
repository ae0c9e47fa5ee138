// Joins the panels to the game, the address and the keyboard.

function follow(step) {
  game.moveTo(step);
  byId("play").scrollIntoView({ block: "nearest" });
}

const findPanel = new FindPanel((step) => {
  follow(step);
  playPanel.focus();
});
const playPanel = new PlayPanel((step) => findPanel.show(step));
const branchPanel = new BranchPanel(follow);

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === findPanel.input) return;
  const isTyping = event.target === playPanel.input;
  const mark = event.key.length === 1 ? marksIn(event.key) : "";
  if (event.key === "/") {
    findPanel.input.focus();
    findPanel.input.select();
  } else if (mark && !isTyping) {
    playPanel.type(mark);
  } else if (event.key === "Backspace" && !(isTyping && playPanel.input.value)) {
    if (!event.repeat) playPanel.erase(); // A held key must not unwind the whole game.
  } else {
    return;
  }
  event.preventDefault();
}

document.documentElement.style.setProperty("--letters", wordLength);
document.querySelector("main").hidden = false;
document.addEventListener("keydown", onKey);
window.addEventListener("hashchange", () => {
  if (location.hash.slice(1) !== game.address || game.strayed) game.followAddress();
});
game.listeners.push(
  () => playPanel.draw(),
  () => branchPanel.draw(),
);
game.followAddress();

// "Try again": the position before a mistake, with the answer hidden.

/** Options name one empty cell and one empty column; any other empty one is as good. */
function optionFor(stop, move) {
  const landing = (place) => (place !== "foundation" && stop.board[place].at(-1)) || place.split(" ")[0];
  return stop.options.find(
    (option) => option.move.cards[0] === move.cards[0] && landing(option.move.to) === landing(move.to),
  );
}

/** The way to answer without a pointer. Sorted by name, as the ranking would tell the answer. */
function moveChooser(stop, onMove) {
  const options = [...stop.options].sort((a, b) => a.label.localeCompare(b.label));
  const list = html(
    "select",
    { "aria-label": "Your move", required: "" },
    html("option", { value: "" }, "Or choose a move…"),
    options.map((option) => html("option", {}, option.label)),
  );
  const submit = (event) => {
    event.preventDefault();
    onMove(options[list.selectedIndex - 1].move);
  };
  return html("form", { submit }, list, html("button", {}, "Play"));
}

/** `onLeave` shows the game; `onNext`, if given, sets the next puzzle. */
function playPuzzle(stage, stop, { count, onLeave, onNext }) {
  const show = (scene) => stage.play([scene], { onEscape: onLeave, isPuzzle: true });
  const once = (label, act, kind) => button(label, (event) => event.detail > 1 || act(), kind);
  const onward = () => [onNext && once("Next mistake", onNext, "primary"), once("Back to the game", onLeave)];

  function ask(scene) {
    const actions = [onNext && once("Skip", onNext), once("Show the answer", reveal), once("Back to the game", onLeave)];
    const form = moveChooser(stop, answer);
    show({ board: stop.board, onMove: answer, tone: "good", title: "Your move", badge: count, form, actions, ...scene });
  }

  function reveal() {
    const arrows = [{ move: stop.better, kind: "better" }];
    show({ board: stop.board, arrows, tone: "good", title: "The answer", badge: count, text: stop.advice, actions: onward() });
  }

  function answer(move) {
    const option = optionFor(stop, move);
    if (!option) return ask({ text: `That is not a legal move. ${stop.task}` });
    const { tone, label: title, text } = option;
    if (!option.solves) return ask({ tone, title, badge: "Not yet", text: `${text} Try another move.` });
    show({ board: afterMove(stop.board, move), tone, title, badge: "Correct", text, actions: onward() });
  }

  ask({ text: `${stop.task} Drag a card, or tap it and its place.` });
  stage.reveal();
}

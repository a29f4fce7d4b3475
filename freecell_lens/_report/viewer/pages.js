// The two kinds of page. Each returns its stage, which takes the keys while the page is open.

function setUpGame(page, { stops }) {
  const stage = new Stage(page);
  const list = page.querySelector(".moves .rows");
  const graph = new Graph(page.querySelector(".graph"), stops, showStop);
  const puzzles = stops.filter((stop) => stop.options);
  const scenes = stops.map(sceneOf);

  function sceneOf(stop) {
    const arrows = [
      stop.move && { move: stop.move, kind: `played ${stop.tone}` },
      stop.better && { move: stop.better, kind: stop.move ? "better" : "hint" },
    ].filter(Boolean);
    const actions = [
      stop.options && button("Try again", () => retry(stop), "primary"),
      stop.line && button("Winning line", () => showLine(stop)),
    ];
    return { ...stop, arrows, actions };
  }

  function point(index) {
    markRow(list, index);
    graph.point(index);
  }

  function showStop(index) {
    stage.play(scenes, { index, onScene: point });
  }

  function showLine(stop) {
    const back = () => showStop(stop.index);
    stage.play(lineScenes(stop.board, stop.line, [button("Back to the game", back)]), { onEscape: back });
  }

  function retry(stop) {
    const next = puzzles[puzzles.indexOf(stop) + 1];
    point(stop.index);
    playPuzzle(stage, stop, { onLeave: () => showStop(stop.index), onNext: next && (() => retry(next)) });
  }

  onButtons(page, "stop", (index) => {
    showStop(Number(index));
    stage.reveal();
  });
  onButtons(page, "enlarge", (index) => {
    const moment = page.querySelector(`[data-moment="${index}"]`);
    moment.classList.toggle("enlarged");
    moment.scrollIntoView({ block: "nearest" });
  });
  onButtons(page, "retry", (index) => retry(stops[index]));
  onButtons(page, "practise", () => retry(puzzles[0]));
  onButtons(page, "find", (grade) => {
    const graded = stops.filter((stop) => stop.grade === grade);
    showStop((graded.find((stop) => stop.index > graph.index) ?? graded[0]).index);
  });
  showStop(0);
  return stage;
}

function setUpPosition(page, { start, options, doubtful }) {
  if (!start) return null;
  const stage = new Stage(page, doubtful);
  const list = page.querySelector(".moves .rows");

  function showOption(index) {
    const { line = [], move, label, tone, badge, text } = options[index];
    markRow(page.querySelector(".ranking .rows"), index);
    const rows = line.map((each, at) => {
      const number = html("span", { class: "number" }, `${at + 1}`);
      const name = html("span", { class: "cards" }, withCards(each.label));
      return html("li", {}, html("button", { "data-stop": at }, number, name));
    });
    list.replaceChildren(...rows);
    list.parentElement.hidden = !line.length;
    const alone = { ...start, arrows: [{ move, kind: `played ${tone}` }], title: label, tone, badge, text };
    stage.play(line.length ? lineScenes(start.board, line) : [alone], { onScene: (at) => markRow(list, at) });
  }

  onButtons(page, "option", (index) => {
    showOption(Number(index));
    stage.reveal();
  });
  onButtons(page, "stop", (index) => {
    stage.go(Number(index));
    stage.reveal();
  });
  if (options[0]?.line) showOption(0);
  else stage.play([start]);
  if (list) list.parentElement.hidden = !options[0].line;
  return stage;
}

// The two kinds of page. Each returns its stage, which takes the keys while the page is open.

function setUpGame(page, { stops }, first = 0) {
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
      stop.stuck && button("How it gets stuck", () => showLine(stop, stop.stuck.line, stop.stuck.text)),
      stop.line && button("Winning line", () => showLine(stop, stop.line)),
    ];
    return { ...stop, arrows, actions };
  }

  function point(index) {
    markRow(list, index);
    graph.point(index);
    page.dispatchEvent(new CustomEvent("place", { detail: index }));
  }

  function showStop(index) {
    stage.play(scenes, { index, onScene: point });
  }

  function showLine(stop, line, stuck) {
    const back = () => showStop(stop.index);
    stage.play(lineScenes(stop.board, line, [button("Back to the game", back)], stuck), { onEscape: back });
  }

  function retry(stop) {
    const next = puzzles[puzzles.indexOf(stop) + 1];
    point(stop.index);
    const count = `${puzzles.indexOf(stop) + 1} of ${puzzles.length}`;
    playPuzzle(stage, stop, { count, onLeave: () => showStop(stop.index), onNext: next && (() => retry(next)) });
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
  showStop(stops[first]?.index ?? 0);
  return stage;
}

function setUpPosition(page, { start, options, doubtful }, first = 0) {
  if (!start) return null;
  const stage = new Stage(page, doubtful);
  const list = page.querySelector(".line .rows");

  function showLine(line, stuck) {
    const rows = line.map(({ label }, index) => {
      const number = html("span", { class: "number" }, `${index + 1}`);
      return html("li", {}, html("button", { "data-stop": index }, number, html("span", {}, withCards(label))));
    });
    list.replaceChildren(...rows);
    list.parentElement.hidden = false;
    list.previousElementSibling.textContent = stuck ? "How it gets stuck" : "Winning line";
    stage.play(lineScenes(start.board, line, [], stuck), { onScene: (index) => markRow(list, index) });
  }

  function showOption(index) {
    const { line, move, label, tone, badge, text, standing, stuck } = options[index];
    page.dispatchEvent(new CustomEvent("place", { detail: index }));
    markRow(page.querySelector(".ranking .rows"), index);
    if (line) return showLine(line);
    if (stuck) return showLine(stuck.line, stuck.text);
    list.parentElement.hidden = true;
    stage.play([{ ...start, arrows: [{ move, kind: `played ${tone}` }], title: label, tone, badge, text, standing }]);
  }

  onButtons(page, "option", (index) => {
    showOption(Number(index));
    stage.reveal();
  });
  onButtons(page, "stop", (index) => stage.go(Number(index)));
  if (first && options[first]) showOption(first);
  else if (options[0]?.line) showOption(0);
  else if (start.line.length) showLine(start.line);
  else stage.play([start]);
  return stage;
}

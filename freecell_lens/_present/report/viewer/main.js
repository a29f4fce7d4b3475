// Start-up: the theme, the tabs and the keyboard.

function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const setDark = (dark) => (dataset.theme = dark ? "dark" : "light");
  setDark(system.matches);
  system.addEventListener("change", () => setDark(system.matches));
  document.querySelector("#theme").addEventListener("click", () => setDark(dataset.theme !== "dark"));
}

function setUpPages() {
  const pages = [...document.querySelectorAll(".page")];
  const stages = new Map();
  const [firstPage, firstPlace] = location.hash.slice(1).split("/").map(Number);
  const places = new Map([[pages[firstPage], firstPlace]]);
  const keepPlace = (page) => history.replaceState(null, "", `#${pages.indexOf(page)}/${places.get(page) ?? 0}`);
  let stage;

  function open(index) {
    const page = pages[index];
    for (const each of pages) each.hidden = each !== page;
    markCurrent(document.querySelectorAll("[data-page]"), index);
    if (!stages.has(page)) {
      const setUp = page.classList.contains("game") ? setUpGame : setUpPosition;
      drawCardsInText(page);
      page.addEventListener("place", ({ detail }) => {
        places.set(page, detail);
        keepPlace(page);
      });
      stages.set(page, setUp(page, JSON.parse(page.querySelector("script").textContent), places.get(page)));
    }
    keepPlace(page);
    stage = stages.get(page);
  }

  onButtons(document, "page", (index) => open(Number(index)));
  document.addEventListener("keydown", (event) => {
    const meantElsewhere = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select, pre");
    if (!meantElsewhere && stage?.press(event.key)) event.preventDefault();
  });
  open(pages[firstPage] ? firstPage : 0);
}

setUpTheme();
setUpPages();

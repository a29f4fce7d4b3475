// Building elements. Text only ever enters the page as text nodes, never as markup.

const SUIT_LETTERS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const CARD_IN_TEXT = /((?:10|[2-9AJQK])[♣♦♥♠])/;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** An HTML element. An attribute whose value is a function becomes a listener. */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(label, click, kind = "") {
  return html("button", { class: kind, click }, label);
}

function colourOf(suit) {
  return "DH".includes(suit) ? "red" : "black";
}

/** Text in which each card, such as "10♥", is coloured and has its suit drawn. */
function withCards(text) {
  return text.split(CARD_IN_TEXT).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = SUIT_LETTERS[part.at(-1)];
    const shape = svg("use", { href: `#suit-${suit}` });
    const pip = svg("svg", { role: "img", "aria-label": ` of ${SUIT_NAMES[suit]}` }, shape);
    return html("span", { class: `chip ${colourOf(suit)}` }, part.slice(0, -1), pip);
  });
}

/** Draw the cards in the text that came with the page. */
function drawCardsInText(root) {
  for (const element of root.querySelectorAll(".cards, .cards small")) {
    for (const node of [...element.childNodes]) {
      if (node.nodeType === Node.TEXT_NODE) node.replaceWith(...withCards(node.data));
    }
  }
}

/** Call `action(value)` on a click of any button in `root` that has `data-NAME`. */
function onButtons(root, name, action) {
  root.addEventListener("click", (event) => {
    const pressed = event.target.closest(`button[data-${name}]`);
    if (pressed) action(pressed.dataset[name]);
  });
}

function markCurrent(buttons, index) {
  buttons.forEach((each, at) => {
    if (at === index) each.setAttribute("aria-current", "true");
    else each.removeAttribute("aria-current");
  });
}

/** Mark one row of a list and centre it, without scrolling the page. */
function markRow(list, index) {
  const rows = list.querySelectorAll("button");
  markCurrent(rows, index);
  const row = rows[index];
  if (row) list.scrollTop = index && row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
}

// Where cards lie. A board maps each place ("column 3", "cell 1", "foundation") to its cards.

const CARD = { width: 100, height: 140, radius: 9 };
const TABLE = { width: 944, height: 710, margin: 23, pitch: 114, columnsTop: 196 };
// A column closes up as it grows; at the tightest its last card runs off the table's edge.
const FAN = { widest: 42, tightest: 27 };
const FOUNDATION_SUITS = "HCDS";
let COLUMNS = [];
let CELLS = [];

function fitTable(board) {
  [COLUMNS, CELLS] = ["column", "cell"].map((kind) => Object.keys(board).filter((place) => place.startsWith(kind)));
  for (const places of [COLUMNS, CELLS]) places.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  TABLE.slots = Math.max(8, COLUMNS.length, CELLS.length + FOUNDATION_SUITS.length);
  TABLE.firstColumn = (TABLE.slots - COLUMNS.length) / 2;
  TABLE.width = 2 * TABLE.margin + (TABLE.slots - 1) * TABLE.pitch + CARD.width;
}

/** The board after a move. The rules stay in Python: the page only plays moves that it was given. */
function afterMove(board, move) {
  return {
    ...board,
    [move.from]: board[move.from].filter((card) => !move.cards.includes(card)),
    [move.to]: [...board[move.to], ...move.cards],
  };
}

/** The top left corner of an empty place. Only the foundation needs the suit. */
function slotCorner(place, suit) {
  const left = (slot) => TABLE.margin + slot * TABLE.pitch;
  if (COLUMNS.includes(place)) return { x: left(TABLE.firstColumn + COLUMNS.indexOf(place)), y: TABLE.columnsTop };
  const nudge = 8; // parts the cells from the foundations
  if (CELLS.includes(place)) return { x: left(CELLS.indexOf(place)) - nudge, y: 18 };
  return { x: left(TABLE.slots - FOUNDATION_SUITS.length + FOUNDATION_SUITS.indexOf(suit)) + nudge, y: 18 };
}

function cardCorner(board, place, card) {
  const { x, y } = slotCorner(place, card[1]);
  if (!COLUMNS.includes(place)) return { x, y };
  const room = TABLE.height - y - CARD.height - 14;
  const fitting = room / Math.max(1, board[place].length - 1);
  const fan = Math.max(FAN.tightest, Math.min(FAN.widest, fitting));
  return { x, y: y + fan * board[place].indexOf(card) };
}

/** The rectangles of the moving cards, and of the card or empty place that they go to. */
function moveRects(board, move) {
  const { width, height } = CARD;
  const first = cardCorner(board, move.from, move.cards[0]);
  const last = cardCorner(board, move.from, move.cards.at(-1));
  const under = move.to !== "foundation" && board[move.to].at(-1);
  const target = under ? cardCorner(board, move.to, under) : slotCorner(move.to, move.cards[0][1]);
  return [
    { ...first, width, height: height + last.y - first.y },
    { ...target, width, height },
  ];
}

/** The place that owns a point. Every point has one, so that a finger need not be exact. */
function placeAt({ x, y }) {
  const slot = (x - TABLE.margin - CARD.width / 2) / TABLE.pitch;
  const within = Math.max(0, Math.min(COLUMNS.length - 1, Math.round(slot - TABLE.firstColumn)));
  return y > TABLE.columnsTop - 20 ? COLUMNS[within] : (CELLS[Math.max(0, Math.round(slot))] ?? "foundation");
}

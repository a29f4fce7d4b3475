/** What the report's viewer gives the app. The server joins its scripts as `viewer.js`. */

type Child = Node | string | false | null | undefined | 0;
type Attributes = Record<string, string | number | ((event: never) => unknown)>;

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag];
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: (Child | Child[])[]
): SVGElementTagNameMap[Tag];
export function button(label: string, click: () => unknown, kind?: string): HTMLButtonElement;
export function withCards(text: string): (Node | string)[];
export function drawCardsInText(root: Element): void;
export function setUpGame(
  page: Element,
  data: object,
  index: number,
): { press(key: string): boolean };

export class BoardView {
  constructor(element: SVGElement, doubtful?: Record<string, unknown>);
  doubtful: Record<string, unknown>;
  takesBack: boolean;
  /** Hears of a press on a doubtful card, or on any card while none can be moved. */
  onCard?: (card: string) => void;
  show(
    board: Piles,
    arrows?: { move: Move; kind: string }[],
    onMove?: ((move: Move) => void) | null,
  ): void;
}

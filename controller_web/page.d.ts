// What the page keeps, beside the protocol in types.d.ts. Both are global, so that JSDoc needs no imports.

type Color = NonNullable<TableView["color"]>;

/** The props of whatever is drawn from a view; and from one with a table. */
type Seen = { view: PhoneView };
type Dealt = { view: PhoneView; table: TableView };

/** The head unit's refusal, or the page's own when it can't be reached. */
type Failure = { ok: false; reason: Reason | "offline" };

/** A card in the hand. The key tells twins apart. */
interface HandCard {
  card: string;
  key: string;
}

type SheetName = "menu" | "rules" | "players" | "invite" | "react" | "avatar" | "leave" | "end";

interface State {
  view: PhoneView | null;
  /** Only a live link may show the view. */
  link: "live" | "connecting" | "lost" | "needs_code" | "replaced";
  /** Why the head unit turned this phone away. */
  turnedAway: Reason | null;
  /** A catalog key, shown for a moment. */
  notice: string | null;
  sheet: SheetName | null;
  /** The latest events, oldest first. */
  news: EventView[];
  /** By player id. */
  reactions: Record<number, EventView | undefined>;
  reveal: RevealView | null;
  /** When the turn timer runs out, on `performance.now()`. */
  deadline: number;
  /** The card that waits for a color or a swap target. */
  picking: HandCard | null;
  /** The move on its way in this turn. */
  sent: { key?: string } | null;
  /** True just after a card was tapped. */
  settling: boolean;
}

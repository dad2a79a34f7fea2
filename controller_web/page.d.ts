// What the page keeps, beside the protocol in types.d.ts. Both are global, so that JSDoc needs no imports.

type Reason = Refusal["reason"];
type Color = NonNullable<TableView["color"]>;
type DeckLook = "ruthless" | TableView["side"];

type ViewProps = { view: PhoneView };
type TableProps = { view: PhoneView; table: TableView };
/** For a sheet that is about one of the phone's players. */
type PlayerProps = { view: PhoneView; player: PlayerView };

/** The head unit's refusal, or the page's own when it can't be reached. */
type Failure = { ok: false; reason: Reason | "offline" };

type InputChange = Event & { currentTarget: HTMLInputElement };
type SelectChange = Event & { currentTarget: HTMLSelectElement };

/** A card in the hand. The key tells twins apart. */
interface HandCard {
  card: string;
  key: string;
}

type SheetName =
  | "menu"
  | "rules"
  | "players"
  | "invite"
  | "react"
  | "name"
  | "leave"
  | "end"
  | "new_match"
  | "add_player"
  | "tutorial"
  | "tally"
  | "backs";

interface State {
  view: PhoneView | null;
  /** Someone has started to fill in the join form, or has asked for a place. */
  joining: boolean;
  /** The screens and sheets of a player, once they are loaded. */
  seated: typeof import("./seated.js") | null;
  /** Only a live link may show the view. */
  link: "live" | "connecting" | "lost" | "needs_code" | "replaced";
  /** Why the head unit turned this phone away. */
  turnedAway: Reason | null;
  /** A catalog key, shown for a moment. */
  notice: string | null;
  /** This phone asked for a seat, and didn't get it. */
  denied: boolean;
  sheet: SheetName | null;
  /** The id of the player whose removal waits for a second tap. */
  removing: number | null;
  /** The latest events, oldest first, line by line. */
  news: EventView[][];
  /** By player id. */
  reactions: Record<number, EventView | undefined>;
  /** The hand that one has challenged, and until when it stays at least, on `performance.now()`. */
  reveal: (RevealView & { verdict: MessageView; until: number }) | null;
  /** When the turn timer runs out, on `performance.now()`. */
  deadline: number;
  /** The card that waits for a color or a swap target. */
  picking: HandCard | null;
  /** The move on its way in this turn. */
  sent: { key?: string } | null;
  /** True just after a card was tapped. */
  settling: boolean;
  /** The id of the player who has only just tapped UNO! on a shared phone. */
  caller: number | null;
}

/** Safari's control of how the page's sound mixes with other apps'. */
interface Navigator {
  audioSession?: { type: string };
}

/** Full screen, as Safari before 16.4 names it. */
interface HTMLElement {
  webkitRequestFullscreen?: () => void;
}

interface Document {
  webkitExitFullscreen?: () => void;
  webkitFullscreenElement?: Element | null;
}

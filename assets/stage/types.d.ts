// The types that only the browser has. Those that it shares with Python are in generated.d.ts.

type Side = 0 | 1;
type Drawer = "data" | "notes" | "views";
type Place = [x: number, y: number];
type Span = [x: number, y: number, reachX: number, reachY: number];
type Region = string[];
type Colours = Record<string, string>;
type Said = Pick<Reply, "parts" | "blocks">;
type WorkerMessage = { loaded: number } | { reply: Reply } | { failure: string };
type Logged = Action & { n: number; gesture?: string };
/** "plot" stands for the points and the window, "sent" for any action, "traffic" for any message. */
type Watched = keyof Parts | keyof Local | "plot" | "sent" | "traffic";

/** All that a stage gets from the page that it is on. */
interface Host {
  post(request: string): void;
  address: HostAddress;
  storage: HostStorage;
  loadPlotly(): Promise<any>;
  startEngine: (() => Worker) | null; // null unless a runtime is served
  /** One to show until the engine is there. The query is null if the visitor has work to see. */
  firstPicture?(query: string | null, language: string): Promise<Said | null>;
  keyboard: EventTarget; // where shortcuts are heard: the window, or a guest's own root
  silence: "offline" | "busy" | "slow"; // what to say when the engine does not answer
}

interface HostAddress {
  search: string;
  base: string; // where others find this page
}

interface HostStorage {
  tab: KeyValues; // lasts as long as the tab
  shared: KeyValues; // by all tabs
  hints: KeyValues; // which hints were seen; "Forget my work" leaves it alone
  records: RecordStore;
  arrival: NavigationTimingType | undefined;
  entry: { id: string; time: number } | null; // our mark on the history entry, as the page opened
  markEntry(id: string): void;
  listen(listeners: { closing(): void; changed(hidden: boolean): void }): void;
}

interface KeyValues {
  keys(start: string): string[];
  get(key: string): string | null;
  set(key: string, text: string): boolean; // false if there is no room
  remove(key: string): void;
}

interface RecordStore {
  index(): Promise<{ name: string; stamp: string; summary: string; time: number }[]>;
  text(name: string): Promise<string | undefined>;
  write(changes: Saved["records"], time: number): Promise<boolean>;
  clear(): void;
}

interface Point {
  id: number;
  x: number;
  y: number;
  label: number;
  held: boolean;
  changed: boolean;
}

/** What only the browser knows. */
interface Local {
  tool: TaskTraits["tools"][number];
  label: number;
  hovered: number | null;
  selected: number | null;
  cursor: Place | null;
  brush: Place | null;
  frame: number;
  playing: boolean; // the film plays, or will once it has arrived
  wide: boolean; // there is room for columns beside the plots
  compact: boolean; // a phone, upright or on its side
  slide: boolean; // presenting, on a wide screen
  presenting: boolean;
  zoom: number; // how much larger type and marks are than on a laptop
  landscape: boolean; // wide enough for plots and charts side by side
  drawer: Drawer | "";
  tray: "tools" | "perturb" | "zoom" | ""; // the part of the toolbar that is unfolded
  tuning: boolean; // the panels' further settings are shown
  moreData: boolean;
  /** The table of points is to take the focus as soon as it is there. */
  typing: boolean;
  chart: number; // which of a view's charts a slide shows
  replaying: boolean;
  gesture: string | undefined; // the one under way at the last reply
  folded: boolean; // a phone's lesson text, to make room for the plots
  large: Side; // of a phone's two plots
  enlarged: Side | null; // alone on the projector
  pagesBefore: number; // of this slide
  pagesLeft: number;
  dragged: boolean;
  answered: number; // the last action whose fits are painted
  offline: boolean;
  unsaved: boolean;
  pointer: Place | null;
  probed: Place | null; // the place whose f and p the engine last gave
  reading: string | null; // the name of a file that is on its way
  notice: { text: string; gesture?: string } | null;
  spoken: string;
  colours: Colours;
}

/** All that is needed to paint one plot. */
interface Picture {
  side: Side;
  size: number;
  zoom: number; // of markers, lines and type
  window: Span;
  colours: Colours;
  names: SceneNames;
  marks: TaskTraits["marks"];
  points: Point[];
  shapes: Shapes | null;
  ghost: Shapes | null;
  rival: { shapes: Shapes; pairs: Rivalry["pairs"] } | null; // the model to compare with
  area?: [left: number, top: number, right: number, bottom: number]; // if not the whole plot
  showsChange: boolean;
  stale: boolean;
  overlay: Overlay | null;
  strokes: Stroke[] | null;
  classwork: Classwork | null;
  numbered: boolean; // as in the table of points
  sizes: Sizes | null;
  starts: Place[] | null;
  focus: number | null;
  marked: number | null;
  cursor: Place | null;
  brush: Place | null;
}

type Pen = Pick<
  CanvasRenderingContext2D,
  | "beginPath"
  | "moveTo"
  | "lineTo"
  | "arc"
  | "rect"
  | "closePath"
  | "stroke"
  | "fillText"
  | "fillRect"
  | "setLineDash"
  | "fillStyle"
  | "strokeStyle"
  | "lineWidth"
  | "globalAlpha"
  | "font"
  | "textAlign"
> & {
  fill(rule?: CanvasFillRule): void;
  drawImage(image: HTMLCanvasElement, x: number, y: number, width: number, height: number): void;
};

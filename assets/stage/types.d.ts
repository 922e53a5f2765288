// The plain data that passes between Python and the stage. playground/page.py assembles it.

type Action = { op: string; n?: number; gesture?: string } & Record<string, any>;
type Place = [x: number, y: number];
type Span = [x: number, y: number, reachX: number, reachY: number];
type Region = string[]; // rings, each as base64 of int16 pairs
type Colours = Record<string, string>;

interface Point {
  id: number;
  x: number;
  y: number;
  label: number;
  held: boolean;
  changed: boolean;
}

interface Control {
  kind: "button" | "toggle" | "select" | "slider" | "text";
  key: string;
  label: string;
  send: Action;
  value?: any;
  remark?: string;
  options?: [value: string, label: string][];
  stops?: string[];
  index?: number;
  hint?: string;
  disabled?: boolean;
  unapplied?: boolean;
}

interface Shapes {
  window: Span;
  region?: Region;
  band?: Region;
  tie?: Region;
  on?: number[];
  inside?: number[];
  wrong?: number[];
  stalks?: string;
  handles?: [foot: Place, tip: Place];
  culprit?: number | null;
}

interface Readout {
  key: string;
  value: string;
  label: string;
}
interface Status {
  stale: boolean;
  count: number;
  readouts: Readout[];
  message?: string;
  note?: string;
  offers?: Control[];
}
interface Overlay {
  window: Span;
  count: number;
  shades: string;
  effects: string;
  figure: string;
}
interface Sizes {
  ids: number[];
  shares: number[];
}
interface FilmFrame {
  region: Region;
  readouts: Readout[];
  wrong?: number[];
  culprit?: number | null;
}
interface Film {
  window: Span;
  reels: ({ frames: FilmFrame[]; cursors: Place[][] } | null)[];
  margin: { l: number; r: number; t: number; b: number };
}
interface Table {
  corner: string;
  columns: string[];
  rows: { label: string; cells: { text: string; best: boolean; send: Action }[] }[];
}

interface ViewReport {
  caption: string;
  notes: string[];
  columns: { text?: string; figure?: string }[][];
  overlays?: (Overlay | null)[];
  scale?: string[];
  film?: Film;
  table?: Table;
  buttons?: Control[];
}

interface Lesson {
  key: string;
  menu: Control;
  steps: Action[];
  number: number;
  isFirst: boolean;
  isLast: boolean;
  marked: number | null;
  text: string;
  formula: string;
  asides: string[];
  asking: boolean;
  task: string;
  show: string[];
  readouts: string[];
  predict: {
    question: string;
    options: string[];
    guess?: number;
    answer?: number;
    explanation?: string;
  } | null;
  challenge: { met: boolean; praise: string; reminder: string } | null;
}

interface Dialog {
  kind: "open" | "share" | "glossary";
  title: string;
  notes?: string[];
  controls?: Control[];
  buttons?: Control[];
  limit?: number;
  tooBig?: string;
  reading?: Control[];
  file?: string;
  table?: string[][];
  problem?: string;
  link?: string;
  qr?: string;
  embed?: string;
  terms?: [term: string, meaning: string][];
}

interface Names {
  x: string;
  y: string;
  negative: string;
  positive: string;
}
interface Thumbnail {
  name: string;
  label: string;
  extra: boolean;
  dots: [number, number, number][];
}

interface Parts {
  words: Record<string, string>;
  story: { text: string; note: string; stale: boolean };
  scene: {
    task: "classification" | "regression";
    blocks: number;
    nextId: number;
    cluster: [first: number, end: number];
    dataset: string | null;
    names: Names;
    titles: string[];
    panels: number;
    holdsOut: boolean;
  };
  window: Span;
  tools: { controls: Control[]; undo: boolean; redo: boolean; label: number };
  data: Control[];
  gallery: Thumbnail[];
  dialog: Dialog | null;
  tabs: { label: string; views: [name: string, label: string][] }[];
  view: {
    name: string;
    hasCharts: boolean;
    edition: number;
    outdated: boolean;
    controls: Control[];
    stale: boolean;
    progress: number | null;
    trouble: string;
  } | null;
  report: ViewReport | null;
  search: { progress: number; send: Action | null } | null;
  selected: number | null;
  inspection: { id: number; cards: { rows: [string, string][] }[] } | null;
  lesson: Lesson | null;
  [points: `points${number}`]: string;
  [head: `head${number}`]: Control[];
  [shapes: `shapes${number}`]: Shapes | null;
  [ghost: `ghost${number}`]: Shapes | null;
  [sizes: `sizes${number}`]: Sizes | null;
  [status: `status${number}`]: Status;
}

/** What only the browser knows. */
interface Local {
  tool: "move" | "add" | "spray" | "flip" | "erase";
  label: number;
  hovered: number | null;
  selected: number | null;
  cursor: Place | null;
  brush: Place | null;
  frame: number;
  presenting: boolean;
  offline: boolean;
  unsaved: boolean;
  pointer: Place | null;
  reading: string | null; // the name of a file that is on its way
  notice: { text: string; gesture?: string } | null;
  spoken: string;
  colours: Colours;
}

interface Saved {
  root: string;
  added: Record<string, string>;
  dropped: string[] | null;
  essential: string[];
  session: object;
  query: string;
}

interface Reply {
  session: string;
  serial?: number;
  ack: number;
  saved?: Saved;
  busy: boolean;
  parts: Partial<Parts>;
  notice?: string;
  download?: { name: string; text: string };
}

/** All that is needed to paint one plot. */
interface Picture {
  size: number;
  zoom: number; // of markers, lines and type
  window: Span;
  colours: Colours;
  names: Names;
  regression: boolean;
  points: Point[];
  shapes: Shapes | null;
  ghost: Shapes | null;
  area?: [left: number, top: number, right: number, bottom: number]; // if not the whole plot
  showsChange: boolean;
  stale: boolean;
  overlay: Overlay | null;
  sizes: Sizes | null;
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
> & { fill(rule?: CanvasFillRule): void };

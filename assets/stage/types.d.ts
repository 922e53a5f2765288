// The types that only the browser has. Those that it shares with Python are in wire/generated.d.ts.

type Side = 0 | 1;
type Place = [x: number, y: number];
type Span = [x: number, y: number, reachX: number, reachY: number];
type Region = string[];
type Colours = Record<string, string>;
type Logged = Action & { n: number; gesture?: string };
/** "plot" stands for the points and the window, and "sent" for any action. */
type Watched = keyof Parts | keyof Local | "plot" | "sent";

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
  playing: boolean; // the film, or as soon as it is here
  layout: "desk" | "phone" | "projector";
  zoom: number; // of type and marks, over a desk's
  landscape: boolean; // wide enough for plots and charts side by side
  drawer: string;
  folded: boolean; // a phone's lesson text, to make room for the plots
  large: Side; // of a phone's two plots
  enlarged: Side | null; // alone on the projector
  pagesBefore: number; // of this slide
  pagesLeft: number;
  dragged: boolean;
  offline: boolean;
  unsaved: boolean;
  pointer: Place | null;
  probed: Place | null; // the place that the readings are of
  reading: string | null; // the name of a file that is on its way
  notice: { text: string; gesture?: string } | null;
  spoken: string;
  colours: Colours;
}

/** All that is needed to paint one plot. */
interface Picture {
  size: number;
  zoom: number; // of markers, lines and type
  window: Span;
  colours: Colours;
  names: SceneNames;
  marks: TaskTraits["marks"];
  points: Point[];
  shapes: Shapes | null;
  ghost: Shapes | null;
  area?: [left: number, top: number, right: number, bottom: number]; // if not the whole plot
  showsChange: boolean;
  stale: boolean;
  overlay: Overlay | null;
  strokes: Stroke[] | null;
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

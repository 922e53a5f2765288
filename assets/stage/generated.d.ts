// Generated from playground/wire/ by `make wire`. Change that, and not this.

type Action =
  | {
      op: "add";
      xy: [number, number][];
      label?: number;
      id?: number;
    }
  | {
      op: "move";
      id: number;
      xy: [number, number];
    }
  | {
      op: "flip";
      ids: number[];
    }
  | {
      op: "erase";
      ids: number[];
    }
  | {
      op: "type";
      id: number | null;
      column: 0 | 1 | 2;
      cells: string[][];
    }
  | {
      op: "clear";
    }
  | {
      op: "undo";
    }
  | {
      op: "redo";
    }
  | {
      op: "retract";
    }
  | {
      op: "pen";
      value: 1 | -1 | 2 | 3;
    }
  | {
      op: "look";
      window: [number, number, number, number];
    }
  | {
      op: "fit_window";
    }
  | {
      op: "select";
      id: number | null;
    }
  | {
      op: "dataset";
      value: string;
      settings?: {
        [k: string]: number | string;
      } | null;
    }
  | {
      op: "more_data";
    }
  | {
      op: "task";
      value: "classification" | "regression" | "clustering";
    }
  | {
      op: "data";
      key: string;
      value: number | string;
    }
  | {
      op: "axis";
      axis: 0 | 1;
      value: number;
    }
  | {
      op: "hold_out";
      value: number | string;
    }
  | {
      op: "standardize";
      value: boolean;
    }
  | {
      op: "sample";
      value: number;
    }
  | {
      op: "perturb";
      value: string;
      strength?: number | null;
    }
  | {
      op: "strength";
      value: number | string;
    }
  | {
      op: "pin";
    }
  | {
      op: "model";
      side: 0 | 1;
      value: string;
      settings?: {
        [k: string]: number | string;
      } | null;
    }
  | {
      op: "setting";
      side: 0 | 1;
      key: string;
      value: number | string;
    }
  | {
      op: "settings";
      side: 0 | 1;
      changes: {
        [k: string]: number | string;
      };
    }
  | {
      op: "tune_both";
      changes: {
        [k: string]: number | string;
      };
    }
  | {
      op: "close_panel";
      side: (0 | 1) | null;
    }
  | {
      op: "hard";
      side: 0 | 1;
      value: boolean;
    }
  | {
      op: "steer";
      side: 0 | 1;
      foot: [number, number];
      tip: [number, number];
    }
  | {
      op: "start";
      side: 0 | 1;
      index: number;
      xy: [number, number];
    }
  | {
      op: "view";
      value: string;
      settings?: {
        [k: string]: number | string;
      } | null;
    }
  | {
      op: "view_setting";
      key: string;
      value: number | string;
    }
  | {
      op: "worst";
      side: 0 | 1;
    }
  | {
      op: "found_worst";
      xy: [number, number];
      label: number;
    }
  | {
      op: "found_nothing";
      why: "no_worst" | "too_costly" | "failed";
    }
  | {
      op: "contest";
      dataset: string;
      model: string;
      settings: {
        [k: string]: number | string;
      };
    }
  | {
      op: "dialog";
      value: "" | "open" | "glossary" | "contents" | "deck" | "check" | "forget";
    }
  | {
      op: "upload";
      name: string;
      data: string;
      part?: number;
      more?: boolean;
      use?: "open" | "answers" | "against";
    }
  | {
      op: "upload_setting";
      key: string;
      value: string | boolean;
    }
  | {
      op: "open_upload";
    }
  | {
      op: "address";
      query: string;
      token?: string | "";
    }
  | {
      op: "share";
      base: string;
      language?: "" | "en" | "zh";
      what?: "share" | "deck_link" | "hand_in";
    }
  | {
      op: "make_public";
      deck?: boolean;
    }
  | {
      op: "export";
      kind: "csv" | "scene" | "script" | "deck" | "own_deck" | "hand_in";
      side?: 0 | 1;
    }
  | {
      op: "lesson";
      value: string;
      step?: number | string;
    }
  | {
      op: "resume";
    }
  | {
      op: "page";
      by: 1 | -1;
    }
  | {
      op: "restart";
    }
  | {
      op: "guess";
      value: number;
    }
  | {
      op: "present";
      value: boolean;
    }
  | {
      op: "demonstrate";
      value: boolean;
    }
  | {
      op: "playground";
      carry?: boolean;
    }
  | {
      op: "deck_add";
      words_only?: boolean;
    }
  | {
      op: "deck_copy";
      value: string;
    }
  | {
      op: "deck_new";
      copy?: boolean;
    }
  | {
      op: "deck_open";
      value: string;
    }
  | {
      op: "deck_delete";
    }
  | {
      op: "deck_history";
      by: -1 | 1;
    }
  | {
      op: "deck_name";
      value: string;
      deck?: string;
      language?: "" | "en" | "zh";
    }
  | {
      op: "deck_pick";
      step: string;
    }
  | {
      op: "deck_move";
      step: string;
      by: -1 | 1;
    }
  | {
      op: "deck_remove";
      step: string;
    }
  | {
      op: "deck_write";
      step: string;
      field: "text" | "task" | "question" | "options" | "explanation" | "asked";
      value?: string;
      deck?: string;
      language?: "" | "en" | "zh";
    }
  | {
      op: "deck_question";
      step: string;
      part: "kind" | "measure" | "tolerance" | "own_sample";
      value?: string | boolean;
    }
  | {
      op: "deck_ask";
      step: string;
      value?: boolean;
    }
  | {
      op: "deck_answer";
      step: string;
      value?: number;
    }
  | {
      op: "deck_show";
      step: string;
      key: string;
      value?: boolean;
    }
  | {
      op: "deck_panels";
      step: string;
      value?: boolean;
    }
  | {
      op: "deck_goal";
      step: string;
      part: "add" | "remove" | "measure" | "sign" | "bound";
      index?: number;
      value?: string;
    }
  | {
      op: "deck_capture";
      step: string;
      into: "setup" | "reveal" | "solution";
    }
  | {
      op: "deck_run";
      step: string;
      how: "open" | "solve" | "playground";
    }
  | {
      op: "hand_in";
      field: "name" | "number" | "answer";
      value?: string;
      lesson?: string;
    }
  | {
      op: "answer";
      value?: string;
      slot?: string;
    }
  | {
      op: "answers";
      text: string;
      name?: string;
    }
  | {
      op: "clear_answers";
    }
  | {
      op: "open_answer";
      record: string;
      step?: string;
      revision?: string;
    }
  | {
      op: "room_open";
      token: string;
      base: string;
      language?: "" | "en" | "zh";
    }
  | {
      op: "room_set";
      key: "roaming" | "locked" | "names" | "overlay" | "best" | "tallied";
      value?: boolean;
    }
  | {
      op: "room_again";
    }
  | {
      op: "room_show";
      member: string;
    }
  | {
      op: "room_remove";
      member: string;
    }
  | {
      op: "room_join";
      value?: string;
    }
  | {
      op: "room_leave";
    }
  | {
      op: "vote";
      poll: string;
      value?: number;
    };

interface Wire {}
interface Ballot {
  send: Action | null;
  chosen: number;
  note: string;
}
interface Block {
  runs: Run[];
  depth: number;
  marker: string;
  heading: boolean;
}
interface Run {
  text: string;
  styles: ("strong" | "em" | "sub" | "sup" | "code")[];
  math?: MathLine;
  apart?: boolean;
  address?: string;
}
interface MathLine {
  terms: Term[];
  frame?: number;
}
interface Term {
  mathml?: string;
  text?: string;
  label?: number;
}
interface Cell {
  key: string;
  text: string;
  best: boolean;
  send: Action;
}
interface Chapter {
  name: string;
  title: string;
  topic: string;
  part: string;
  progress: string;
  share: number;
  send: Action;
  cover: Cover | null;
}
interface Cover {
  points: string;
  marks: ("regions" | "mistakes" | "residuals" | "clusters")[];
  shapes: Shapes;
  ghost: Shapes | null;
}
interface Shapes {
  region?: string[];
  pair?: number[];
  cells?: ClassRegion[];
  wrong?: number[];
  culprit?: number | null;
  groups?: number[][];
  centres?: [number, number][];
  starts?: [number, number][];
  mixture?: Mixture;
  tints?: Tints;
  sketch?: Stroke[];
  window: [number, number, number, number];
  band?: string[];
  tie?: string[];
  shading?: Shading;
  on?: number[];
  inside?: number[];
  supports?: number[];
  residuals?: string;
  projections?: string;
  handles?: [[number, number], [number, number]];
}
interface ClassRegion {
  label: number;
  region: string[];
}
interface Mixture {
  count: number;
  labels: number[];
  probabilities: string;
}
interface Tints {
  ids: number[];
  shares: string;
}
interface Stroke {
  points: [number, number][];
  colour:
    | "negative"
    | "positive"
    | "third"
    | "fourth"
    | "fifth"
    | "sixth"
    | "seventh"
    | "eighth"
    | "ink"
    | "muted"
    | "second";
  shape: "line" | "thin" | "faint" | "dashed" | "area" | "arrow" | "rings";
  label: string;
}
interface Shading {
  count: number;
  probabilities: string;
  contours: Contour[];
}
interface Contour {
  label: string;
  side: number;
  region: string[];
}
interface Classwork {
  window: [number, number, number, number];
  students: StudentWork[];
  best: number | null;
}
interface StudentWork {
  points: [number, number][];
  boundaries: string[][];
  met: boolean;
  send: Action;
}
interface Control {
  kind: "button" | "toggle" | "select" | "slider" | "text" | "prose";
  key: string;
  label: string;
  send: Action;
  value?: string;
  checked?: boolean;
  options?: [string, string][];
  groups?: string[];
  stops?: string[];
  index?: number;
  limit?: number;
  lines?: number;
  hint?: string;
  remark?: string;
  reading?: string;
  disabled?: boolean;
  prompt?: string;
  changed?: boolean;
}
interface Diagram {
  title: string;
  inputs: string[];
  outputs: string[];
  pair: number[];
  widths: number[];
  tile: number;
  frames: NetworkFrame[];
}
interface NetworkFrame {
  weights: string;
  tiles: string;
}
interface Dialog {
  kind:
    | "open"
    | "share"
    | "glossary"
    | "contents"
    | "deck"
    | "deck_link"
    | "hand_in"
    | "check"
    | "forget"
    | "room";
  title: string;
  notes?: string[];
  controls?: Control[];
  buttons?: Control[];
  problem?: string;
  file?: string;
  reading?: Control[];
  table?: string[][];
  link?: string;
  qr?: string;
  embed?: string;
  text?: string;
  terms?: [string, string][];
  chapters?: Chapter[];
  library?: Control[];
  slides?: Slide[];
  sections?: Section[];
  progress?: number;
  summary?: string;
  columns?: string[];
  marks?: MarkRow[];
  unread?: [string, string][];
  votes?: Tally[];
  csv?: string;
  code?: string;
  members?: Member[];
}
interface Slide {
  caption: string;
  cover: Cover | null;
  current: boolean;
  problem: string;
  send: Action;
}
interface Section {
  title: string;
  rows: Control[][];
  note?: string;
  cover?: Cover | null;
  preview?: Block[];
}
interface MarkRow {
  name: string;
  number: string;
  cells: MarkCell[];
  total: string;
}
interface MarkCell {
  text: string;
  met: boolean | null;
  remark: string;
  cover: Cover | null;
  send: Action | null;
}
interface Tally {
  step: string;
  question: string;
  options: [string, number, boolean][];
}
interface Member {
  name: string;
  buttons: Control[];
}
interface Download {
  name: string;
  text: string;
}
interface FigureColumn {
  side: 0 | 1;
  heading: string;
  values: string;
  decimals: number | null;
}
interface Film {
  window: [number, number, number, number];
  reels: (Reel | null)[];
  margin: {
    [k: string]: number;
  };
  restsAtEnd: boolean;
}
interface Reel {
  frames: FilmFrame[];
  cursors: [number, number][][];
}
interface FilmFrame {
  region?: string[];
  pair?: number[];
  cells?: ClassRegion[];
  wrong?: number[];
  culprit?: number | null;
  groups?: number[][];
  centres?: [number, number][];
  starts?: [number, number][];
  mixture?: Mixture;
  tints?: Tints;
  sketch?: Stroke[];
  equation: Token[];
  readouts: Readout[];
  sizes?: Sizes;
}
interface Token {
  kind: "number" | "variable" | "name" | "plain";
  text: string;
}
interface Readout {
  key: string;
  value: string;
  label: string;
  short?: string;
}
interface Sizes {
  ids: number[];
  shares: number[];
}
interface Flash {
  notice?: string;
  download?: Download;
}
interface Hello {
  root: string;
  pieces: {
    [k: string]: string;
  };
  session: {
    [k: string]: unknown;
  };
}
interface Inspection {
  id: number;
  cards: [string, string][][];
}
interface Lesson {
  key: string;
  title: string;
  steps: Action[];
  number: number;
  handsIn: boolean;
  isFirst: boolean;
  isLast: boolean;
  marked: number | null;
  asking: boolean;
  headline: Block[];
  text: Block[];
  chart: number;
  formula: string;
  math: MathLine[];
  asides: string[];
  task: Block[];
  show: string[];
  readouts: string[] | null;
  demonstrates: boolean;
  question: Question | null;
  carries: boolean;
  predict: Prediction | null;
  challenge: Verdict | null;
}
interface Question {
  text: Block[];
  controls: Control[];
}
interface Prediction {
  question: Block[];
  options: string[];
  guess?: number;
  answer?: number;
  explanation?: Block[];
}
interface Verdict {
  met: boolean;
  praise: string;
  reminder: string;
  offers: Control[];
}
interface Overlay {
  window: [number, number, number, number];
  count: number;
  shades: string;
  effects: string;
  figure: string;
}
interface PanelStatus {
  stale: boolean;
  count: number;
  equation: Token[];
  readouts: Readout[];
  message: string;
  faulty?: boolean;
  note: string;
  offers: Control[];
}
interface Parts {
  words: {
    [k: string]: string;
  };
  story: Story;
  rivalry: Rivalry | null;
  scene: SceneFacts;
  window: [number, number, number, number];
  tools: Tools;
  data: Control[];
  gallery: Thumbnail[];
  dialog: Dialog | null;
  hasDeck: boolean;
  tabs: Tab[];
  view: ViewState | null;
  report: ViewReport | null;
  search: Search | null;
  selected: number | null;
  readings: string[];
  inspection: Inspection | null;
  lesson: Lesson | null;
  room: RoomState | null;
  classwork: Classwork | null;
  head0: Control[];
  head1: Control[];
  shapes0: Shapes | null;
  shapes1: Shapes | null;
  ghost0: Shapes | null;
  ghost1: Shapes | null;
  sizes0: Sizes | null;
  sizes1: Sizes | null;
  status0: PanelStatus;
  status1: PanelStatus;
}
interface Story {
  text: string;
  note: string;
  stale: boolean;
  offers: Control[];
}
interface Rivalry {
  side: 0 | 1;
  pairs: [number, number][];
}
interface SceneFacts {
  task: TaskTraits;
  classes: number[];
  knownClasses: number[];
  holdsOut: boolean;
  axes: Control[];
  blocks: number;
  nextId: number;
  cluster: [number, number];
  dataset: string | null;
  names: SceneNames;
  titles: string[];
  shortTitles: string[];
  panels: number;
}
interface TaskTraits {
  name: "classification" | "regression" | "clustering";
  labels: number[];
  tools: ("move" | "add" | "spray" | "flip" | "erase")[];
  marks: ("regions" | "mistakes" | "residuals" | "clusters")[];
}
interface SceneNames {
  x: string;
  y: string;
  negative: string;
  positive: string;
  third: string;
  fourth: string;
}
interface Tools {
  controls: Control[];
  start: Action | null;
  inForce: boolean;
  undo: boolean;
  redo: boolean;
  label: number;
}
interface Thumbnail {
  name: string;
  label: string;
  extra: boolean;
  dots: [number, number, number][];
}
interface Tab {
  name: string;
  label: string;
  views: [string, string][];
  first: string;
}
interface ViewState {
  name: string;
  width: "narrow" | "usual" | "wide";
  controls: Control[];
  stale: boolean;
  outdated: boolean;
  edition: number;
  progress: number | null;
  trouble: string;
  inForce: string;
}
interface ViewReport {
  caption: string;
  notes: string[];
  columns: ReportItem[][];
  byPanel: boolean;
  overlays: (Overlay | null)[];
  strokes: Stroke[][];
  legend: [string, string][];
  scale: string[];
  film: Film | null;
  table: Table | null;
  buttons: Control[];
}
interface ReportItem {
  text?: string;
  figure?: string;
  worked?: Worked;
  diagram?: Diagram;
  points?: PointTable;
  figures?: string[];
  workings?: Worked[];
}
interface Worked {
  title: string;
  lines: MathLine[];
}
interface PointTable {
  headings: string[];
  figures: FigureColumn[];
}
interface Table {
  corner: string;
  columns: string[];
  rows: TableRow[];
}
interface TableRow {
  label: string;
  cells: Cell[];
}
interface Search {
  progress: number;
  send: Action | null;
}
interface RoomState {
  teaches: boolean;
  code: string;
  following: boolean;
  status: string;
  votes: string;
  tallies: number[][];
  ballot: Ballot | null;
  controls: Control[];
}
interface Reply {
  session: string;
  serial: number;
  ack: number;
  busy: boolean;
  parts: Partial<Parts>;
  blocks: {
    [k: string]: string;
  };
  flash: Flash;
  watch?: number;
  saved?: Saved;
  needs?: string[];
}
interface Saved {
  root: string;
  added: {
    [k: string]: string;
  };
  dropped: string[] | null;
  essential: string[];
  records: {
    [k: string]: StoredRecord | null;
  };
  session: {
    [k: string]: unknown;
  };
  query: string;
}
interface StoredRecord {
  stamp: string;
  summary: string;
  text: string;
}
interface StageRequest {
  session: string;
  serial: number;
  seen: number;
  language: string;
  settled: boolean;
  actions: Action[];
  pointer?: [number, number] | null;
  replay?: number | null;
  watching?: boolean;
  hello?: Hello;
  index?: {
    [k: string]: [string, string];
  };
  records?: {
    [k: string]: string | null;
  };
}

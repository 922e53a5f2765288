// Generated from playground/wire/ by `make wire`. Change that, and not this.

export const MERGES = [
  "move",
  "look",
  "data",
  "hold_out",
  "strength",
  "setting",
  "steer",
  "start",
  "view_setting",
];
export const DRAWN_AT_ONCE = ["add", "move", "flip", "erase", "look"];
export const ONLY_LOOKS = ["look", "fit_window", "select"];
export const WRITES = ["deck_name", "deck_write", "hand_in", "answer"];
export const TASKS = ["classification", "regression", "clustering"];
export const MAX_FILE = 20971520;
export const OVERHANG = 1.04;
export const UNITS = 8000;
export const NO_TURN = 254;
export const NO_FIT = 255;

// "Forget my work" leaves a time behind, against which all that is kept is checked. An event alone
// would miss a tab that is asleep or has moved on to another site, and the entries of its history.

export const PREFIX = `wxb:${location.pathname}:`;
export const FORGOTTEN = `${PREFIX}forgotten`;

/** When the work was last forgotten, or 0. */
export function forgottenAt() {
  try {
    return Number(localStorage.getItem(FORGOTTEN));
  } catch {
    return 0; // storage can be forbidden, and then nothing was kept
  }
}

/** @param {boolean} everywhere - in the other tabs too, and not only in this one */
export function forget(everywhere) {
  try {
    for (const storage of everywhere ? [localStorage, sessionStorage] : [sessionStorage])
      for (const name of Object.keys(storage))
        if (name.startsWith(PREFIX)) storage.removeItem(name);
    if (everywhere) localStorage.setItem(FORGOTTEN, String(Date.now()));
  } catch {
    // Then nothing was kept.
  }
}

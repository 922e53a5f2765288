// "Forget my work" leaves its time behind, and anything stored before that time is ignored. An event
// alone would miss a tab that is asleep or has gone to another site, and the entries of its history.

/** @type {(storage: HostStorage) => number} - 0 if the work was never forgotten */
export const forgottenAt = ({ shared }) => Number(shared.get("forgotten"));

/** @param {HostStorage} storage */
export function markForgotten({ shared, records }) {
  shared.keys("").forEach(shared.remove);
  shared.set("forgotten", String(Date.now()));
  records.clear();
}

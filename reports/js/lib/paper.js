// What is built for paper cannot be clicked, so nothing in it is folded or left for a next page.

let isBuilding = false;

export const isOnPaper = () => isBuilding;

/** @template T @param {() => T} build */
export function onPaper(build) {
  isBuilding = true;
  try {
    return build();
  } finally {
    isBuilding = false;
  }
}

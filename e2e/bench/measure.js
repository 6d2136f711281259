export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const print = (label, ...figures) => console.log(`  ${label.padEnd(46)}${figures.join('   ')}`);
export const heading = (text) => console.log(`\n${text}`);
export const ms = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ms`;
export const times = (ratio) => `${ratio.toFixed(2)}×`;

/** The quickest of a few runs, in milliseconds. The first also warms the compiler. */
export async function quickest(work, runs = 5) {
  let best = Number.POSITIVE_INFINITY;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** The least time that each of `timers` gives. They take turns, so that a slow spell of the machine meets them all. */
export async function inTurns(timers, rounds = 5) {
  const best = timers.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++)
    for (const [at, timer] of timers.entries()) best[at] = Math.min(best[at], await timer());
  return best;
}

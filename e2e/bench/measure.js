export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const print = (label, ...figures) => console.log(`  ${label.padEnd(54)} ${figures.join('   ')}`);
export const heading = (text) => console.log(`\n${text}`);
export const ms = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ms`;
export const times = (ratio) => `${ratio.toFixed(2)}×`;

export const withSpread = (values) =>
  `${ms(median(values))} (${ms(Math.min(...values))} to ${ms(Math.max(...values))})`;

/** The times that each of `timers` gives. They take turns, so that a slow spell of the machine meets them all. */
export async function timesInTurns(timers, rounds = 5) {
  const all = timers.map(() => []);
  for (let round = 0; round < rounds; round++) for (const [at, timer] of timers.entries()) all[at].push(await timer());
  return all;
}

/** A timer that gives how long `work` takes, in milliseconds. */
export const timerOf = (work) => async () => {
  const start = performance.now();
  await work();
  return performance.now() - start;
};

/** A peer's times, and how many times as fast as it we are. It gives no figures for a peer that is not installed. */
export const beside = (name, theirs, ours) =>
  median(theirs) ? [`${name} ${withSpread(theirs)}`, times(median(theirs) / median(ours))] : [];

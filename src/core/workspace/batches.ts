/** Splits `items`, in order, into batches that weigh at most `most`. An item that weighs more gets a batch of its own. */
export function inBatches<Item>(items: Item[], most: number, weigh: (item: Item) => number = () => 1): Item[][] {
  const batches: Item[][] = [];
  let weight = Number.POSITIVE_INFINITY;
  for (const item of items) {
    if (weight + weigh(item) > most) {
      batches.push([]);
      weight = 0;
    }
    batches[batches.length - 1].push(item);
    weight += weigh(item);
  }
  return batches;
}

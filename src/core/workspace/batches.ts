/** Splits `items`, in order, into batches that weigh at most `most`. An item that weighs more gets a batch of its own. */
export function inBatches<Item>(items: Item[], most: number, weigh: (item: Item) => number = () => 1): Item[][] {
  const batches: Item[][] = [];
  let weight = 0;
  for (const item of items) {
    if (batches.length === 0 || weight + weigh(item) > most) {
      batches.push([]);
      weight = 0;
    }
    batches[batches.length - 1].push(item);
    weight += weigh(item);
  }
  return batches;
}

/** Batches that keep each group together. A group is split only past the weight `split`, and small ones share a batch up to `join`. */
export function inGroupedBatches<Item>(
  groups: Iterable<Item[]>,
  { split = Number.POSITIVE_INFINITY, join }: { split?: number; join: number },
  weigh: (item: Item) => number,
): Item[][] {
  const parts = [...groups].flatMap((group) => inBatches(group, split, weigh));
  return inBatches(parts, join, (part) => part.reduce((sum, item) => sum + weigh(item), 0)).map((batch) =>
    batch.flat(),
  );
}

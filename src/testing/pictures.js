/** A square RGBA level. `colourAt` gives the four channels of the pixel at x and y. */
export function paint(side, colourAt) {
  const data = new Uint8Array(side * side * 4);
  for (let at = 0; at < side * side; at++) data.set(colourAt(at % side, Math.floor(at / side)), at * 4);
  return { encoding: 'rgba', width: side, height: side, data };
}

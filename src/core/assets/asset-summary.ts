export type Row = Record<string, string | number | undefined>;

/** An asset as plain data that can be printed or written as JSON. */
export interface AssetSummary {
  /** What its header says. */
  facts: Record<string, string>;
  /** Lists of what it holds, such as `pictures` and `clips`. */
  contents: Record<string, Row[]>;
}

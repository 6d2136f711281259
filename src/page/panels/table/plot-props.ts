/** A row of one of the file's tables. */
export interface RowPlace {
  table: string;
  row: number;
}

export interface PlotProps {
  /** The row under the pointer, in the table or on the plot, or else the selected one. */
  marked?: RowPlace;
  onMark: (place: RowPlace | undefined) => void;
}

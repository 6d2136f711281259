/** A row of one of the file's tables. */
export interface RowPlace {
  table: string;
  row: number;
}

export interface PlotProps {
  /** The row under the pointer, in the table or on the plot, or else the selected one. */
  marked?: RowPlace;
  onMark: (place: RowPlace | undefined) => void;
  /** The table's filter for the column that the plot's menu chooses from. It is empty for all rows. */
  choice: string;
  onChoose: (choice: string) => void;
}

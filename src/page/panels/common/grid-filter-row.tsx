import type { ReactNode } from 'react';
import { parseFilter, withCondition } from './grid-filter';
import type { GridRows } from './grid-rows';

/** A box under each column's heading. The boxes show and change the conditions in the table's one filter. */
export function GridFilterRow<Row>({ grid: { columns, filter, setFilter } }: { grid: GridRows<Row> }): ReactNode {
  const { conditions } = parseFilter(filter, columns);
  return (
    <div role="row" className="grid-row grid-head grid-filters" aria-rowindex={2}>
      {columns.map(({ name, isNumber }) => (
        <div role="columnheader" key={name} className={isNumber ? 'number' : undefined}>
          <input
            type="text"
            aria-label={`Filter by ${name}`}
            title={isNumber ? 'A number, or a range such as >10 or 2..5' : 'Text that this column must hold'}
            placeholder="any"
            spellCheck={false}
            value={conditions.get(name) ?? ''}
            onChange={({ target }) => setFilter(withCondition(filter, columns, name, target.value))}
          />
        </div>
      ))}
    </div>
  );
}

import type { ReactNode } from 'react';
import { ShowMore } from './show-more';

/** A titled list of things that the user should know. It is absent while there are none. */
export function Notes({ title, notes }: { title: string; notes: string[] }): ReactNode {
  return (
    notes.length > 0 && (
      <div className="change-notes" role="status">
        <strong>{title}</strong>
        <ShowMore items={notes} first={4}>
          {(note, index) => <p key={index}>{note}</p>}
        </ShowMore>
      </div>
    )
  );
}

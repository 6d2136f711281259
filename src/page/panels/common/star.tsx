import { Star as StarIcon } from 'lucide-react';
import { type HTMLAttributes, type ReactNode, useLayoutEffect } from 'react';
import { create } from 'zustand';
import { isStarred, toggleStars, useCollection } from '../../state/collection';
import { keyOf, nameOf, type Thing } from '../../state/collection-items';
import type { MenuItem } from './context-menu';
import { countText } from './format';
import type { GridColumn } from './grid-rows';
import './star.css';

interface StarProps {
  thing: Thing;
  /** In a row or a tile it takes no stop of the Tab key, because the row's menu has the same action. */
  isInRow?: boolean;
}

/** What makes an element the star of a thing. A click on it is not one on the row around it. */
function useStar(thing: Thing): { isOn: boolean; name: string; props: HTMLAttributes<HTMLElement> } {
  const isOn = useCollection(({ keys }) => keys.has(keyOf(thing)));
  const name = thing.kind === 'view' ? 'this view' : nameOf(thing);
  const props: HTMLAttributes<HTMLElement> = {
    title: isOn ? `Take ${name} out of the collection` : `Add ${name} to the collection`,
    onDoubleClick: (event) => event.stopPropagation(),
    onClick(event) {
      event.stopPropagation();
      toggleStars([thing]);
    },
    children: <StarIcon fill={isOn ? 'currentColor' : 'none'} />,
  };
  return { isOn, name, props };
}

/** Puts a thing into the collection, or takes it out. */
export function Star({ thing, isInRow }: StarProps): ReactNode {
  const { isOn, name, props } = useStar(thing);
  return (
    <button
      type="button"
      className="quiet icon star"
      tabIndex={isInRow ? -1 : undefined}
      aria-label={isInRow ? 'Star' : `Star ${name}`}
      aria-pressed={isOn}
      // The list keeps the focus, so that its keys go on working.
      onMouseDown={(event) => isInRow && event.preventDefault()}
      {...props}
    />
  );
}

/** A star for an option of a list box, which may hold no button. The keys reach it through the option's menu. */
export function StarMark({ thing }: { thing: Thing }): ReactNode {
  const { isOn, props } = useStar(thing);
  return <span className="star-mark" data-on={isOn} {...props} />;
}

export const starColumn = <Row,>(thingOfRow: (row: Row) => Thing): GridColumn<Row> => ({
  name: 'Star',
  width: 56,
  text: () => '',
  value: (row) => Number(!isStarred(thingOfRow(row))),
  render: (row) => <Star thing={thingOfRow(row)} isInRow />,
});

/** The line of a menu that stars these things, or takes their stars away. */
export const starItem = (things: Thing[]): MenuItem => ({
  label: `${things.every(isStarred) ? 'Unstar' : 'Star'}${things.length > 1 ? ` ${countText(things.length, 'item')}` : ''}`,
  run: () => toggleStars(things),
});

export const useShownThing = create<{ thing?: Thing }>(() => ({}));

/** Tells the header's star which line, texture or model the panel shows. Without it, the star keeps the view's URL. */
export function ShownThing({ kind, path, item }: Thing): null {
  useLayoutEffect(() => {
    useShownThing.setState({ thing: { kind, path, item } });
    return () => useShownThing.setState({ thing: undefined });
  }, [kind, path, item]);
  return null;
}

import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { compareNames } from '../../../../core/assets/names';
import type { ModelOffer, ObjectSummary } from '../../../../core/importers/model/model-offer-types';
import { Section } from '../../common/controls';
import { countText } from '../../common/format';

interface ObjectListProps {
  offer: ModelOffer;
  assigned: Record<string, string[]>;
  onAssign: (object: string, parts: string[]) => void;
}

/** The GLB's objects that have no part's name, each with the parts that it goes into. */
export function ObjectList({ offer, assigned, onAssign }: ObjectListProps): ReactNode {
  const objects = offer.objects.filter(({ isNamed }) => !isNamed);
  const allParts = offer.parts.toSorted((a, b) => compareNames(a.name, b.name));
  function row({ name, triangles, parts: usual }: ObjectSummary): ReactNode {
    const parts = Object.hasOwn(assigned, name) ? assigned[name] : usual;
    const without = (part: string): string[] => parts.filter((other) => other !== part);
    const options = (isHidden: boolean): ReactNode[] =>
      allParts
        .filter((part) => part.isHidden === isHidden && !parts.includes(part.name))
        .map((part) => (
          <option key={part.name} value={part.name}>
            {part.name}
          </option>
        ));
    const groups = Object.entries({ Shown: options(false), Hidden: options(true) }).filter(([, all]) => all.length > 0);
    return (
      <div className="new-object" key={name}>
        <p>
          <strong>{name}</strong> <span className="muted">{countText(triangles, 'triangle')}</span>
        </p>
        {parts.map((part) => (
          <button
            key={part}
            type="button"
            aria-label={`Take ${name} out of ${part}`}
            onClick={() => onAssign(name, without(part))}
          >
            {part} <X />
          </button>
        ))}
        {groups.length > 0 && (
          <select
            aria-label={`Assign ${name} to a part`}
            value=""
            onChange={({ target }) => onAssign(name, [...parts, target.value])}
          >
            <option value="" disabled>
              {parts.length > 0 ? 'Also…' : 'Left out. Assign to…'}
            </option>
            {groups.map(([label, all]) => (
              <optgroup key={label} label={label}>
                {all}
              </optgroup>
            ))}
          </select>
        )}
      </div>
    );
  }
  return (
    objects.length > 0 && (
      <Section title={`New objects (${objects.length})`}>
        {offer.isAssembly && <p className="muted">Choose the parts that each object replaces.</p>}
        {objects.map(row)}
      </Section>
    )
  );
}

import type { ReactNode } from 'react';
import type { Sequence } from '../../../games/mashed/assets/track';
import { Section, Select } from '../common/controls';

interface SequenceListProps {
  sequences: Sequence[];
  /** The index of the chosen step of each sequence. */
  chosen: number[];
  onChange: (chosen: number[]) => void;
}

export function SequenceList({ sequences, chosen, onChange }: SequenceListProps): ReactNode {
  if (sequences.length === 0) return null;
  return (
    <Section title="Changes during a race">
      {sequences.map(({ name, steps }, sequence) => (
        <Select
          key={sequence}
          label={name}
          value={chosen[sequence]}
          options={steps.map((step, index) => [index, index === 0 ? 'At the start' : step])}
          onChange={(step) => onChange(chosen.with(sequence, step))}
        />
      ))}
    </Section>
  );
}

import type { ReactNode } from 'react';
import { entryAt, type FileEntry, isFile } from '../../../core/library/entry';
import type { CarFiles } from '../../../games/mashed/assets/car';
import { workspace } from '../../state/workspace';
import { Check } from '../common/controls';

export const otherPaints = ({ path }: FileEntry, car: CarFiles | undefined): FileEntry[] =>
  (car?.paints ?? []).flatMap((paint) => {
    const entry = paint && paint.path !== path ? entryAt(workspace.tree, paint.path) : undefined;
    return entry && isFile(entry) ? [entry] : [];
  });

interface AllPaintsProps {
  others: number;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export const AllPaints = ({ others, ...check }: AllPaintsProps): ReactNode =>
  others > 0 && <Check {...check}>Change all {others + 1} paints of this car</Check>;

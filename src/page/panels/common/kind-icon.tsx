import {
  Archive,
  AudioLines,
  Box,
  File,
  FileText,
  Film,
  Folder,
  Image,
  type LucideIcon,
  Spline,
  Table2,
  Type,
} from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Entry } from '../../../core/library/entry';

export const KINDS: Record<Entry['kind'], { Icon: LucideIcon; label: string }> = {
  folder: { Icon: Folder, label: 'Folder' },
  archive: { Icon: Archive, label: 'Archive' },
  packed: { Icon: Archive, label: 'Archive' },
  movie: { Icon: Film, label: 'Movie' },
  picture: { Icon: Image, label: 'Pictures' },
  font: { Icon: Type, label: 'Font' },
  model: { Icon: Box, label: '3D' },
  motion: { Icon: Spline, label: 'Motion' },
  sound: { Icon: AudioLines, label: 'Sound' },
  table: { Icon: Table2, label: 'Data' },
  text: { Icon: FileText, label: 'Text' },
  unknown: { Icon: File, label: 'Other' },
};

/** It is memoised because a list has one in each row, and an icon is slow to render. */
export const KindIcon = memo(function KindIcon({ kind }: { kind: Entry['kind'] }): ReactNode {
  const { Icon } = KINDS[kind];
  return <Icon className={`kind-${kind}`} />;
});

import { create } from 'zustand';

export interface RunningExport {
  id: number;
  /** What is being done, such as "Saving Mashed.zip". */
  label: string;
  done: number;
  total: number;
  cancel: () => void;
}

export const useExports = create<{ running: RunningExport[] }>(() => ({ running: [] }));

let lastId = 0;

/** Shows a long save or unpacking, with its progress and Cancel, until `end` is called. */
export function showExport(
  name: string,
  cancel: () => void,
  verb = 'Saving',
): { progress: (done: number, total: number) => void; end: () => void } {
  const id = ++lastId;
  const change = (edit: (running: RunningExport[]) => RunningExport[]): void =>
    useExports.setState(({ running }) => ({ running: edit(running) }));
  change((running) => [...running, { id, label: `${verb} ${name}`, done: 0, total: 1, cancel }]);
  return {
    progress: (done, total) =>
      change((running) => running.map((job) => (job.id === id ? { ...job, done, total } : job))),
    end: () => change((running) => running.filter((job) => job.id !== id)),
  };
}

import type { FileRef } from '../assets/address';
import { assetOf, type Contents, problemsOf } from '../assets/asset';
import { describeProblem, type Problem, type ProblemCode, type ProblemKind, toProblem } from '../assets/problem';
import { compose } from '../compose/compose';
import type { Loader } from '../compose/loader';
import type { Span } from '../formats/binary/reader';
import { sameBytes } from '../formats/binary/writer';
import { ownChecksumProblem } from '../formats/checksums';
import { frameProblems } from './read-through';
import { codedSpans, structureOf } from './structure';

export interface Finding {
  /** A note is something that the game passes over, that the shipped game has too, or that the viewer does not open. */
  level: 'error' | 'note';
  kind: ProblemCode | 'failure' | 'missing' | 'unread bytes' | 'unknown chunk' | 'does not rebuild';
  message: string;
  offset?: number;
  line?: number;
}

export interface Checked {
  format: string;
  findings: Finding[];
}

/** The viewer's own limits have a code, so any other limit is the game's. */
const UNCODED: Partial<Record<ProblemKind, Finding['kind']>> = { missing: 'missing', limit: 'game limit' };
/** These tell what the viewer cannot do with a file, and not that anything is wrong with it. */
const NOTE_CODES = new Set<ProblemCode | undefined>(['not opened', 'converted export']);
const LARGEST_REBUILT = 64 << 20;

const error = (kind: Finding['kind'], message: string, offset?: number): Finding => ({
  level: 'error',
  kind,
  message,
  offset,
});

const note = (...details: Parameters<typeof error>): Finding => ({ ...error(...details), level: 'note' });

function fromProblem(problem: Problem): Finding {
  const { kind, code, offset, line } = problem;
  const finding = NOTE_CODES.has(code) ? note : error;
  return { ...finding(code ?? UNCODED[kind] ?? 'failure', describeProblem(problem), offset), line };
}

function fromSpans(spans: Span[]): Finding[] {
  const all = codedSpans(spans);
  const unread = all.filter(({ code }) => code === 'unread');
  const unknown = new Map(
    all
      .filter(({ code }) => code === 'unknown chunk')
      .reverse()
      .map(({ name, offset }) => [name, offset]),
  );
  return [
    ...(unread.length > 0
      ? [
          error(
            'unread bytes',
            `${unread.reduce((sum, { size }) => sum + size, 0)} bytes belong to no field.`,
            unread[0].offset,
          ),
        ]
      : []),
    ...Array.from(unknown, ([name, offset]) => note('unknown chunk', `It has ${name}, which is not known.`, offset)),
  ];
}

function fromScene(contents: Contents): Finding[] {
  const scene = assetOf(contents, 'scene');
  const missing = (what: string, names: string[] = []): Finding[] =>
    names.length > 0 ? [note('missing', `Where the game looks, no file has the ${what} ${names.join(', ')}.`)] : [];
  return [...missing('textures', scene?.missingTextures), ...missing('UV animations', scene?.missingAnimations)];
}

async function fromRewriting(file: FileRef, contents: Contents, loader: Loader): Promise<Finding[]> {
  const format = loader.formats.byId(contents.format?.id);
  if (!format?.rewrite || file.size > LARGEST_REBUILT) return [];
  const bytes = await loader.bytes(file);
  if (sameBytes(bytes, await format.rewrite(bytes, contents))) return [];
  return [error('does not rebuild', 'Writing back what was read gives other bytes: it has junk, or another layout.')];
}

/** Reads a file in every way that the viewer can, and lists what is amiss. */
export async function checkFile(file: FileRef, loader: Loader): Promise<Checked> {
  const { contents: traced, spans } = await structureOf(file, loader);
  const own = traced ? loader.keep(file, traced) : await loader.read(file);
  const findings: Finding[] = [];
  try {
    const contents = await compose(file, loader, 'near');
    findings.push(...problemsOf(contents).map(fromProblem));
    // A damaged file is not checked further, because the consequences of the damage would only hide its cause.
    const isIntact = findings.length === 0;
    findings.push(...(contents.failure ? [] : fromSpans(spans)), ...fromScene(contents));
    const mismatch = await ownChecksumProblem(file.address, loader);
    if (mismatch) findings.push(fromProblem(mismatch));
    if (assetOf(own, 'movie')) findings.push(...(await frameProblems(file, loader)).map(fromProblem));
    if (isIntact) {
      for (const fault of await loader.game.limitsExceeded(own, file, loader))
        findings.push(error('game limit', fault));
      findings.push(...(await fromRewriting(file, own, loader)));
    }
  } catch (thrown) {
    findings.push(fromProblem(toProblem(thrown)));
  }
  // Bytes that cannot be fetched fail each way of reading them with the same words.
  const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  return { format: own.format?.label ?? 'Unknown format', findings: [...distinct.values()] };
}

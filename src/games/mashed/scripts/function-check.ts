// Checks a script's calls against the functions that its own game's executable registers.
import type { FileRef } from '../../../core/assets/address';
import { assetOf, type Contents } from '../../../core/assets/asset';
import type { Loader } from '../../../core/compose/loader';
import { type Engine, lackingFunctionProblems } from '../assets/script';
import { LARGEST_EXECUTABLE } from '../formats/executable';

/** Drive to Survive ships this script, but has neither its name nor the function that it calls, and so never runs it. */
const NEVER_RUN = /(^|\/)pc\/remap\.lua$/i;

/** A folder may hold a launcher, or a patched copy of the game. A function counts if any of its programs has it. */
async function engineFor(script: FileRef, loader: Loader): Promise<Engine | undefined> {
  const programs = await loader.lookup.above(script.path, /\.exe$/i);
  const [names, functions] = [[] as string[], new Set<string>()];
  for (const program of programs.filter(({ size }) => size <= LARGEST_EXECUTABLE)) {
    const found = await loader.asset(program, 'executable');
    if (!found || found.doubt) continue;
    names.push(program.name);
    for (const name of [...found.functions.map((registered) => registered.name), ...found.unclearNames])
      functions.add(name);
  }
  return names.length > 0 ? { name: names.join(' or '), functions } : undefined;
}

/** The script's reader goes by the functions of both editions. An executable knows better, so its verdict replaces that. */
export async function withFunctionsChecked(contents: Contents, file: FileRef, loader: Loader): Promise<Contents> {
  const script = assetOf(contents, 'script');
  if (!script) return contents;
  const engine = await engineFor(file, loader);
  const warnings = [
    ...contents.warnings.filter(({ code }) => code !== 'unknown function'),
    ...(NEVER_RUN.test(file.path) ? [] : lackingFunctionProblems(script.calls, engine)),
  ];
  return {
    ...contents,
    assets: contents.assets.map((asset) => (asset === script ? { ...script, engine } : asset)),
    warnings: warnings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  };
}

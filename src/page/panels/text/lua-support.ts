import { StreamLanguage } from '@codemirror/language';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import type { Extension } from '@codemirror/state';
import { Decoration, hoverTooltip } from '@codemirror/view';
import type { Entry } from '../../../core/library/entry';
import { findAsTheGameDoes } from '../../../core/library/lookup';
import {
  DEFAULT_EXTENSIONS,
  EITHER_EDITION,
  ENGINE_FUNCTIONS,
  type Engine,
  lackingFunctionText,
} from '../../../games/mashed/assets/script';
import { MASHED_LAYOUT } from '../../../games/mashed/install/installation';
import { hrefOf } from '../../state/route';
import { linkMark, markMatches } from './marks';

/** In Lua 4 even `--[[` ends with its line. */
const LUA_4 = StreamLanguage.define({
  ...lua,
  token: (stream, state) => (stream.match(/^--.*/) ? 'comment' : lua.token(stream, state)),
});

const CALLED_NAME =
  /--.*|"[^"\n]*"|'[^'\n]*'|\b(?!(?:if|while|and|or|not|return|function|elseif|until)\b)([A-Za-z_]\w*)(?=\s*\()/g;
const QUOTED = /"([^"\n]+)"|'([^'\n]+)'/g;
/** What follows a function's name in a call such as `Clump_Filename(9, "Gantrys")`. */
const NAME_WITHOUT_DOT = /\s*\([^()"'\n]*["']([^"'.\n]+)["']/;
/** A physics object's model is the second string of its call, after its label. */
const OBJECT_MODEL_WITHOUT_DOT = /RWP_Object\s*\([^()"'\n]*["'][^"'\n]*["']\s*,\s*["']([^"'.\n]+)["']/g;
const [KNOWN, LACKING] = ['cm-engine-function', 'cm-lacking-function'].map((name) => Decoration.mark({ class: name }));

function meaningOf(name: string, engine: Engine): string {
  if (!engine.functions.has(name)) return lackingFunctionText(name, engine).replace(/^the /, 'The ');
  return ENGINE_FUNCTIONS.get(name)?.meaning ?? `${engine.name} has this function. Nothing more is known of it.`;
}

const functionHelp = (engine: Engine): Extension =>
  hoverTooltip(
    ({ state }, position) => {
      const word = state.wordAt(position);
      if (!word || !/^\s*\(/.test(state.sliceDoc(word.to, word.to + 8))) return null;
      const name = state.sliceDoc(word.from, word.to);
      const signature = ENGINE_FUNCTIONS.get(name)?.signature ?? name;
      const dom = document.createElement('div');
      dom.append(
        Object.assign(document.createElement('strong'), { className: 'mono', textContent: signature }),
        Object.assign(document.createElement('p'), { textContent: meaningOf(name, engine) }),
      );
      return { pos: word.from, end: word.to, create: () => ({ dom }) };
    },
    { hoverTime: 150 },
  );

/** Links the names that `pattern` captures to the files that the game would open for them. */
const fileLinks = (script: Entry, pattern: RegExp, extension = ''): Extension =>
  markMatches(pattern, (name) => {
    const file = findAsTheGameDoes(script, name + extension, MASHED_LAYOUT);
    return file && linkMark(hrefOf({ path: file.path }));
  });

/** Syntax colours, help for the engine's functions, and links to the files that a script names. */
export const luaSupport = (script: Entry, engine = EITHER_EDITION): Extension => [
  markMatches(CALLED_NAME, (name) => (engine.functions.has(name) ? KNOWN : LACKING)),
  fileLinks(script, QUOTED),
  DEFAULT_EXTENSIONS.map(([functions, extension]) =>
    fileLinks(script, new RegExp(functions.source + NAME_WITHOUT_DOT.source, 'g'), extension),
  ),
  fileLinks(script, OBJECT_MODEL_WITHOUT_DOT, '.dff'),
  LUA_4,
  functionHelp(engine),
];

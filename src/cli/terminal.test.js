import { expect, test } from 'vitest';
import { Terminal } from './terminal';

function written(isTTY, act) {
  const texts = { output: '', errors: '' };
  const stream = (name) => ({ isTTY, write: (text) => (texts[name] += text) });
  act(new Terminal(stream('output'), stream('errors')));
  return texts;
}

function work(terminal) {
  terminal.progress('Converting', 1, 4);
  terminal.say('Done.');
}

test('a terminal is shown progress, which is rubbed out before a message, and a pipe is not', () => {
  expect(written(true, work)).toEqual({ output: '', errors: '\r\x1b[KConverting 25%\r\x1b[KDone.\n' });
  expect(written(false, work)).toEqual({ output: '', errors: 'Done.\n' });
});

test('characters that a terminal would obey are escaped, and JSON still reads back the same', () => {
  const name = 'a\x1b[2J\x9b\n\u202e\u{e0041}é';
  const shown = 'a\\u001b[2J\\u009b\\u000a\\u202e\\udb40\\udc41é\n';
  expect(written(true, (terminal) => terminal.print([name])).output).toBe(shown);
  expect(written(true, (terminal) => terminal.fail(name)).errors).toBe(shown);
  const { output } = written(true, (terminal) => terminal.printJson({ name }));
  expect(output).toMatch(/^[\n -~é]+$/);
  expect(JSON.parse(output)).toEqual({ name });
});

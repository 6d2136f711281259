// Random sessions of editing and installing, compared with a simple model. The model knows the game as a few slots that
// hold text: a mod or a change sets some of them, and the last to set a slot wins. Every text is written only once.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newDisk, visit } from '../../testing/disk';
import { CITY, dropMod, entriesOfPiz, GAME, pizOf, type } from '../../testing/modding';
import { foldersAbove } from '../assets/names';
import { FOUND_MOD, pathOf } from '../mods/change';
import { RECORD_PATH } from '../mods/install-record';
import { memoryStorage } from '../mods/memory-storage';
import { deleteEntry, revertChanges } from './edits';
import { changeMods } from './mod-list';

const IS_LONG = import.meta.env.MODE === 'long';
const [LOOSE, NOTES, ADDED] = ['TOASTART/loose.txt', 'toastaudio/notes.txt', 'TOASTART/new/deep/added.txt'];
const [A, B, C] = ['A.TXT', 'B.TXT', 'SUB/C.TXT'].map((name) => `${CITY}/${name}`);
const FILES = [CITY, LOOSE, NOTES, ADDED];
/** The slots that each mod sets. A mod that sets NOTES deletes it. */
const MODS = { One: [A, LOOSE], Two: [A, B, ADDED], Three: [NOTES, ADDED] };
/** Most of a game stays as it is, which is how its work is found again. */
const FIRST = { ...GAME, ...Object.fromEntries([1, 2, 3, 4].map((number) => [`toastaudio/${number}.txt`, 'still'])) };

const fileOf = (slot) => (slot.startsWith(CITY) ? CITY : slot);
const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const withoutMissing = (slots) => Object.fromEntries(Object.entries(slots).filter(([, value]) => value));
const gameFilesIn = ({ files }) => FILES.map((file) => files[file]);

/** The slots of files that are given by path. */
function slotsOf(files) {
  const entries = Object.entries(entriesOfPiz(files[CITY])).map(([name, value]) => [`${CITY}/${name}`, value]);
  const others = FILES.slice(1).map((file) => [file, files[file] && Buffer.from(files[file]).toString()]);
  return withoutMissing(Object.fromEntries([...entries, ...others]));
}

class Session {
  disk = newDisk(FIRST);
  storage = memoryStorage();
  tabs = [];
  count = 0;

  originals = { ...FIRST };
  /** `slots` and `isOn` by name, lowest first. */
  mods = new Map();
  unsaved = {};
  /** What another program has written, and no install has dealt with yet, by file. */
  outside = new Map();
  /** Bytes that must always be somewhere on the disk. */
  precious = new Set(Object.values(FIRST).map(base64));
  /** The files that certainly hold what an install wrote. */
  modded = new Set();
  hasDecided = false;
  /** The last install ZIP, while it has not been unpacked and the disk is as it was then. */
  zip;

  /** A tab that has been killed stores nothing more. */
  async open(index) {
    const tab = { history: [], at: 0 };
    const update = (...values) => (tab.isDead ? Promise.reject(new Error('Killed.')) : this.storage.update(...values));
    this.tabs[index] = Object.assign(tab, await visit(this.disk, { ...this.storage, update }));
    await this.storage.sweep();
    return tab;
  }

  /** The user drops the folder again when its files have changed, unless `mayBeStale`. */
  async tab(index, mayBeStale) {
    const tab = !this.tabs[index] || this.tabs[index].isDead ? await this.open(index) : this.tabs[index];
    if (tab.isStale && !mayBeStale) {
      await tab.workspace.open(this.disk.picked());
      tab.isStale = false;
    }
    expect([tab.workspace.tree.children.length, tab.game.error]).toEqual([1, undefined]);
    await this.learnFoundMods(tab);
    return tab;
  }

  diskChanged() {
    this.zip = undefined;
    for (const tab of this.tabs) if (tab) tab.isStale = true;
  }

  expected(names = [...this.mods.keys()].filter((name) => this.mods.get(name).isOn), unsaved = this.unsaved) {
    return Object.assign({}, ...names.map((name) => this.mods.get(name).slots), unsaved);
  }

  /** Whether an interrupted install got as far as making its mod is left to the viewer. What the mod holds is not. */
  async learnFoundMods({ game, editing }) {
    for (const { name, changes } of game.work.mods) {
      if (!name.startsWith(FOUND_MOD) || this.mods.has(name)) continue;
      const contents = await editing.store.contentsFor(changes);
      const slots = {};
      for (const change of changes) slots[pathOf(change)] = await contents.get(change.content)?.text();
      expect(Object.values(slots).some((value) => value?.startsWith('outside'))).toBe(true);
      this.mods.set(name, { slots, isOn: true });
    }
  }

  async expectShown(tab) {
    const wanted = { ...slotsOf(this.originals), ...this.expected() };
    for (const slot of [A, B, C, LOOSE, NOTES, ADDED])
      if (!this.outside.has(fileOf(slot)))
        expect([slot, await tab.textAt(slot)]).toEqual([slot, wanted[slot] ?? undefined]);
  }

  /** `move(from, to)` does the step in the model, or with its arguments swapped, undoes it. */
  async step(tab, action, move, from, to) {
    if (!(await action())) return;
    move(from, to);
    tab.history = [...tab.history.slice(0, tab.at), { move, from, to }];
    tab.at = tab.history.length;
    await this.expectShown(tab);
  }

  setSlot(tab, slot, value, action) {
    const move = (from, to) => {
      if (this.unsaved[slot] !== from) return;
      if (to === undefined) delete this.unsaved[slot];
      else this.unsaved[slot] = to;
    };
    return this.step(tab, action, move, this.unsaved[slot], value);
  }

  setMod(tab, name, mod, action) {
    const move = (from, to) => {
      const now = this.mods.get(name);
      const slots = now?.slots === from?.slots ? to?.slots : now?.slots;
      const isOn = to && from?.isOn !== to.isOn ? to.isOn : (now ?? to)?.isOn;
      if (slots) this.mods.set(name, { slots, isOn });
      else this.mods.delete(name);
    };
    return this.step(tab, action, move, this.mods.get(name), mod);
  }

  async edit({ tab: index, slot }) {
    const [tab, value] = [await this.tab(index), `edit ${this.count++}`];
    await this.setSlot(tab, slot, value, () => type(tab, slot, value));
  }

  async delete({ tab: index }) {
    const tab = await this.tab(index);
    if (C in this.unsaved || !(await tab.textAt(C))) return;
    await this.setSlot(tab, C, null, () => deleteEntry(tab.editing, `Game/${C}`, 'delete'));
  }

  async revert({ tab: index, slot }) {
    const tab = await this.tab(index);
    const changes = tab.game.work.unsaved.filter((change) => pathOf(change) === slot);
    await this.setSlot(tab, slot, undefined, () => revertChanges(tab.editing, tab.game, 'revert', changes));
  }

  async addMod({ tab: index, name }) {
    const tab = await this.tab(index);
    const slots = Object.fromEntries(MODS[name].map((slot) => [slot, slot === NOTES ? null : `mod ${this.count++}`]));
    const files = { ...withoutMissing(slots), 'mod.json': JSON.stringify({ delete: NOTES in slots ? [NOTES] : [] }) };
    const dropped = Object.fromEntries(Object.entries(files).map(([path, value]) => [`${name}/${path}`, value]));
    await this.setMod(tab, name, { slots, isOn: true }, () => dropMod(tab, dropped));
  }

  async toggle({ tab: index, name }) {
    const [tab, mod] = [await this.tab(index), this.mods.get(name)];
    const change = (mods) => mods.map((other) => (other.name === name ? { ...other, isOn: !other.isOn } : other));
    await this.setMod(tab, name, { ...mod, isOn: !mod?.isOn }, () =>
      changeMods(tab.editing, tab.game, 'switch', change),
    );
  }

  async stepBack({ tab: index, direction }) {
    const tab = await this.tab(index);
    const step = tab.history[direction === 'undo' ? tab.at - 1 : tab.at];
    expect(Boolean(await tab.editing.stepBack(direction))).toBe(Boolean(step));
    if (!step) return;
    if (direction === 'undo') step.move(step.to, step.from);
    else step.move(step.from, step.to);
    tab.at += direction === 'undo' ? -1 : 1;
    await this.expectShown(tab);
  }

  async reload({ tab: index }) {
    await this.open(index);
    await this.expectShown(await this.tab(index));
  }

  async changeOutside({ file, decision }) {
    const [old, value] = [await this.disk.folder.read(file), `outside ${this.count++}`];
    if (!old || this.outside.has(file)) return;
    const bytes = file === CITY ? pizOf({ ...entriesOfPiz(old), 'B.TXT': value }) : value;
    this.disk.put(file, bytes);
    // What the other program itself has overwritten is no loss of the viewer's.
    if (!Object.values(this.disk.snapshot().files).includes(base64(old))) this.precious.delete(base64(old));
    this.precious.add(base64(bytes));
    this.outside.set(file, { bytes, value, decision, mustAsk: this.modded.has(file) });
    this.diskChanged();
  }

  /** Makes the disk fail from its write number `at`. */
  breakDisk(tab, { kind, at, file, leavesEmpty, killAfter }) {
    let writes = 0;
    this.disk.beforeWrite = (path, bytes) => {
      if (tab.isDead) throw new Error('Killed.');
      const number = writes++;
      const isFailing = { kill: number >= at, full: number >= at && bytes, once: number === at, locked: path === file }[
        kind
      ];
      tab.isDead = (kind === 'kill' && isFailing) || (kind === 'once' && number > at + killAfter);
      if (!isFailing && !tab.isDead) return;
      // A browser makes a new file empty before it fills it.
      if (leavesEmpty && bytes && !(path in this.disk.snapshot().files)) this.disk.put(path, '');
      throw new Error('It failed.');
    };
  }

  decide = (path) => {
    const change = this.outside.get(path);
    change.wasAsked = this.hasDecided = true;
    return change.decision;
  };

  /** Gives what the slots should hold beyond the originals, or undefined if the install failed and said so rightly. */
  async runInstall(tab, folder, what) {
    const [before, record] = [this.disk.snapshot(), await folder.read(RECORD_PATH)];
    const result = await tab.editing.install(tab.game, folder, what, { decide: this.decide }).catch((error) => error);
    this.disk.beforeWrite = () => undefined;
    if (!tab.isDead) await this.learnFoundMods(tab);
    if (!(result instanceof Error)) {
      expect(result.wasInterrupted).toBe(record?.length > 0 && !JSON.parse(Buffer.from(record)).isFinished);
      return what === 'all'
        ? this.expected()
        : this.expected(
            result.record.mods.map(({ name }) => name),
            {},
          );
    }
    // The other program overwrote an original that an interrupted install had yet to copy.
    if (result.areLost) {
      for (const lost of result.paths) {
        expect(Object.values(before.files)).not.toContain(base64(this.originals[lost]));
        this.outside.get(lost).decision = 'original';
      }
    } else if (/as they were before|None of the game’s files/.test(result.message))
      expect(gameFilesIn(this.disk.snapshot())).toEqual(gameFilesIn(before));
    else expect(result.message).toMatch(/^(It failed|Killed)\. The install is not finished/);
    return undefined;
  }

  async expectInstalled(changed) {
    for (const [file, { bytes, value, decision, wasAsked, mustAsk }] of this.outside) {
      if (mustAsk) expect(wasAsked).toBe(true);
      if (!wasAsked || decision === 'original') this.originals[file] = bytes;
      else if (decision === 'mod') expect(JSON.stringify([...this.mods.values()])).toContain(`"${value}"`);
    }
    this.outside.clear();
    const files = {};
    for (const file of FILES) files[file] = await this.disk.folder.read(file);
    expect(slotsOf(files)).toEqual(withoutMissing({ ...slotsOf(this.originals), ...changed }));
    this.modded = new Set(
      FILES.filter((file) => files[file] && base64(files[file]) !== base64(this.originals[file] ?? '')),
    );
  }

  async install({ tab: index, what, fault }) {
    const tab = await this.tab(index, true);
    const { isStale } = tab;
    if (fault) this.breakDisk(tab, fault);
    const changed = await this.runInstall(tab, this.disk.folder, what);
    this.diskChanged();
    tab.isStale = isStale;
    if (changed) await this.expectInstalled(changed);
    else this.modded.clear();
    if (changed && !isStale) await this.expectShown(tab);
    return changed;
  }

  async saveZip({ tab: index, what, isUnpacked }) {
    const tab = await this.tab(index);
    const changed = await this.runInstall(tab, tab.game.folder, what);
    this.zip = changed && { changed, files: [...tab.game.folder.changed.values()] };
    if (isUnpacked) await this.unpack();
  }

  async unpack() {
    const { zip } = this;
    if (!zip) return;
    await this.disk.unpack(zip.files);
    // A page that only reads sees no empty folder, so a ZIP cannot list one that an interrupted removal has left.
    for (const folder of foldersAbove(ADDED).reverse()) await this.disk.folder.remove(folder);
    this.diskChanged();
    await this.expectInstalled(zip.changed);
  }

  expectNothingLost() {
    const kept = new Set(Object.values(this.disk.snapshot().files));
    expect([...this.precious].filter((bytes) => !kept.has(bytes))).toEqual([]);
  }

  async removeEverything() {
    await this.reload({ tab: 0 });
    // A decision may have to be changed, and one that keeps a file as a mod leaves that mod installed.
    for (let round = 0; round < 2 + this.outside.size + Number(this.hasDecided); round++)
      await this.install({ tab: 0, what: 'none' });
    await this.install({ tab: 0, what: 'none' });
    this.expectNothingLost();
    const [now, first] = [this.disk.snapshot(), newDisk(this.originals).snapshot()];
    if (!this.hasDecided) return expect(now).toEqual(first);
    // Displaced bytes stay in the viewer's folder.
    expect(gameFilesIn(now)).toEqual(gameFilesIn(first));
    expect(Object.keys(now.files).filter((path) => /^mashed-viewer\/(contents|install)/.test(path))).toEqual([]);
  }
}

const pick = (...values) => fc.constantFrom(...values);
const what = pick('all', 'all', 'none');
const fault = fc.record({
  kind: pick('kill', 'full', 'locked', 'once'),
  at: fc.noBias(fc.nat(16)),
  file: pick(...FILES),
  leavesEmpty: fc.boolean(),
  killAfter: fc.nat(6),
});
const does = (weight, action, fields = {}) => ({
  weight,
  arbitrary: fc.record({ action: fc.constant(action), tab: pick(0, 0, 1), ...fields }),
});
const command = fc.oneof(
  does(3, 'edit', { slot: pick(A, B, LOOSE) }),
  does(1, 'delete'),
  does(1, 'revert', { slot: pick(A, B, LOOSE) }),
  does(3, 'addMod', { name: pick(...Object.keys(MODS)) }),
  does(2, 'toggle', { name: pick(...Object.keys(MODS)) }),
  does(3, 'stepBack', { direction: pick('undo', 'undo', 'redo') }),
  does(1, 'reload'),
  does(3, 'changeOutside', { file: pick(CITY, ...FILES), decision: pick('original', 'mod', 'overwrite') }),
  does(3, 'install', { what }),
  does(5, 'install', { what, fault }),
  does(2, 'saveZip', { what, isUnpacked: fc.boolean() }),
  does(1, 'unpack'),
);

test(
  'whatever happens, nothing is lost, and removing everything gives the first bytes back',
  { timeout: 1_800_000 },
  () =>
    fc.assert(
      fc.asyncProperty(fc.array(command, { maxLength: 40, size: 'max' }), async (commands) => {
        const session = new Session();
        for (const { action, ...fields } of commands) {
          await session[action](fields);
          session.expectNothingLost();
        }
        await session.removeEverything();
      }),
      { seed: 2004, numRuns: IS_LONG ? 600 : 60 },
    ),
);

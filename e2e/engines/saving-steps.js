import assert from 'node:assert/strict';
import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { carEntries } from '../../src/games/mashed/sample/car.ts';
import { CAR, COMMON, isRed, SOUNDS, sampleFiles } from '../support/fixtures.js';

async function exportSample(user, mode) {
  await user.select('Sample');
  await user.press('Export…');
  await user.click('dialog label', mode);
  return unzipSync((await user.saveWith('Save ZIP')).bytes);
}

async function framesIn({ bytes }) {
  const video = await new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS }).getPrimaryVideoTrack();
  return (await video.computePacketStats()).packetCount;
}

/** Runs in the page. Keeps the last frame that is encoded, at 40 × 30 pixels. */
function keepLastFrame() {
  const encode = Reflect.get(VideoEncoder.prototype, 'encode');
  VideoEncoder.prototype.encode = function (frame, options) {
    const context = new OffscreenCanvas(40, 30).getContext('2d');
    context.drawImage(frame, 0, 0, 40, 30);
    window.lastFrame = [...context.getImageData(0, 0, 40, 30).data];
    encode.call(this, frame, options);
  };
}

/** How far down the matching pixels lie on average, as an offset into `data`. */
function meanOffset(data, matches) {
  const offsets = [...data.keys()].filter((at) => at % 4 === 0 && matches(data.slice(at, at + 3)));
  return offsets.reduce((sum, at) => sum + at, 0) / offsets.length;
}

export const savingSteps = {
  async 'a movie is saved as a WebM, with its sound'({ user }) {
    await user.select('tiny.mpg');
    const saved = await user.saveWith('Save WebM');
    assert.match(saved.bytes.toString('latin1'), /V_VP9[^]*A_OPUS/);
    assert.equal(await framesIn(saved), 20);
  },

  async 'a file downloads with its exact bytes'({ user }) {
    await user.select(`${COMMON}/Font36.piz`);
    await user.press('More');
    const { name, bytes } = await user.saveWith('Download');
    assert.equal(name, 'Font36.piz');
    assert(bytes.equals(sampleFiles()[`${COMMON}/Font36.piz`]));
  },

  async 'Originals exports exact bytes'({ user }) {
    const files = await exportSample(user, 'Originals');
    for (const { name, bytes } of carEntries())
      assert.deepEqual(files[`Sample/TOASTART/VEHICLES/Pebble/${name}`], bytes);
    assert.deepEqual(files[`${SOUNDS}/cdaudio.rws`], sampleFiles()[`${SOUNDS}/cdaudio.rws`]);
  },

  async 'Converted exports pictures, tracks, sounds and tables'({ user }) {
    const files = await exportSample(user, 'Converted');
    const text = (path) => Buffer.from(files[path]).toString();
    const { width, data, palette } = decode(files['Sample/TOASTART/TRACKS/Bay/BAY.TXD/Banner.png']);
    assert.deepEqual([width, palette[data[30]]], [256, [242, 118, 46, 255]]);
    assert.match(text('Sample/TOASTART/TRACKS/Bay/COURSE.LUA.glb'), /^glTF[^]*PALM\.DFF/);
    assert.match(text(`${SOUNDS}/english/red.rws/000_1_1_1_RD_1.wav`), /^RIFF/);
    assert.match(text(`${COMMON}/Font36/FRENCH.DAT.json`), /Départ/);
    assert(!('export-report.txt' in files));
  },

  async 'photo mode saves a picture and a video'({ user }) {
    await user.select(`${CAR}/PEBBLE0.DFF`);
    await user.press('Photo and video');
    await user.fill('Width', '400');
    await user.fill('Height', '300');
    await user.click('label', 'Clear background');
    const { width, height, data } = decode((await user.saveWith('Save picture')).bytes);
    const alphaAt = (x, y) => data[(y * width + x) * 4 + 3];
    assert.deepEqual([width, height, alphaAt(0, 0), alphaAt(200, 150)], [400, 300, 0, 255]);
    await user.choose('720p, 30 fps');
    await user.fill('Seconds', '1');
    await user.driver.evaluate(keepLastFrame);
    assert.equal(await framesIn(await user.saveWith('Record video')), 30);
    const frame = await user.driver.evaluate(() => window.lastFrame);
    const isTyre = (pixel) => Math.max(...pixel) < 50;
    assert(meanOffset(frame, isTyre) > meanOffset(frame, isRed), 'The car is upside down.');
    await user.select('Sample');
  },
};

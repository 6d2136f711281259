import type { Level, RgbaLevel } from '../../core/assets/pictures';
import type { Scene, SceneTexture } from '../../core/assets/scene';
import { toRgba } from '../../core/formats/codecs/pixels';

export interface Channels {
  red: boolean;
  green: boolean;
  blue: boolean;
  alpha: boolean;
}

/** One channel alone shows as grey. Without alpha, the colour under clear pixels shows. */
export function showChannels(level: Level, channels: Channels): Level {
  const kept = [channels.red, channels.green, channels.blue, channels.alpha];
  if (kept.every(Boolean)) return level;
  const alone = kept.indexOf(true) === kept.lastIndexOf(true) ? kept.indexOf(true) : -1;
  const filter = (rgba: Uint8Array) =>
    rgba.map((value, at) => {
      const channel = at & 3;
      if (channel === 3) return alone < 0 && channels.alpha ? value : 255;
      return alone >= 0 ? rgba[at - channel + alone] : kept[channel] ? value : 0;
    });
  if (level.encoding === 'indexed') return { ...level, palette: filter(level.palette) };
  const rgba = toRgba(level);
  return { ...rgba, data: filter(rgba.data) };
}

export function toBitmap({ data, width, height }: RgbaLevel): Promise<ImageBitmap> {
  return createImageBitmap(
    new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height),
  );
}

/** With its levels as the GPU takes them. */
export const drawableTexture = (texture: SceneTexture): SceneTexture => ({
  ...texture,
  picture: { ...texture.picture, levels: texture.picture.levels.map(toRgba) },
});

export const drawable = (scene: Scene): Scene => ({
  ...scene,
  textures: new Map(Array.from(scene.textures, ([name, texture]) => [name, drawableTexture(texture)])),
});

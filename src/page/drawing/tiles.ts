import { type Object3D, type PerspectiveCamera, type WebGLRenderer, WebGLRenderTarget } from 'three';
import type { RgbaLevel } from '../../core/assets/pictures';

/** Small enough for any GPU to draw with antialiasing, and without stalling. */
const TILE_SIDE = 2048;

export interface Tile {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function tilesOf(width: number, height: number, side = TILE_SIDE): Tile[] {
  const tiles: Tile[] = [];
  for (let top = 0; top < height; top += side)
    for (let left = 0; left < width; left += side)
      tiles.push({ left, top, width: Math.min(side, width - left), height: Math.min(side, height - top) });
  return tiles;
}

/** Copies a tile into a picture. WebGL's rows run upwards and its colours are multiplied by alpha, unlike a PNG's. */
export function pasteTile(picture: RgbaLevel, tile: Tile, pixels: Uint8Array, isClear: boolean): void {
  const rowSize = tile.width * 4;
  for (let y = 0; y < tile.height; y++) {
    const row = pixels.subarray((tile.height - 1 - y) * rowSize, (tile.height - y) * rowSize);
    for (let at = 0; at < rowSize; at += 4) {
      const alpha = row[at + 3];
      if (!isClear) row[at + 3] = 255;
      else if (alpha > 0 && alpha < 255)
        for (let channel = at; channel < at + 3; channel++)
          row[channel] = Math.min(255, Math.round((row[channel] * 255) / alpha));
    }
    picture.data.set(row, ((tile.top + y) * picture.width + tile.left) * 4);
  }
}

export const blankPicture = (width: number, height: number): RgbaLevel => ({
  encoding: 'rgba',
  width,
  height,
  data: new Uint8Array(width * height * 4),
});

/**
 * Draws one tile of a picture. Only the projection differs from tile to tile, so whatever depends on the camera's
 * place and direction, such as sprites, fog and the sky, matches across the seams.
 */
export function drawTile(
  { gl, scene, camera }: { gl: WebGLRenderer; scene: Object3D; camera: PerspectiveCamera },
  picture: RgbaLevel,
  tile: Tile,
  isClear: boolean,
): void {
  const target = new WebGLRenderTarget(tile.width, tile.height, { samples: 4 });
  const lens = camera.clone();
  lens.setViewOffset(picture.width, picture.height, tile.left, tile.top, tile.width, tile.height);
  const pixels = new Uint8Array(tile.width * tile.height * 4);
  try {
    gl.setRenderTarget(target);
    gl.render(scene, lens);
    gl.readRenderTargetPixels(target, 0, 0, tile.width, tile.height, pixels);
  } finally {
    gl.setRenderTarget(null);
    target.dispose();
  }
  pasteTile(picture, tile, pixels, isClear);
}

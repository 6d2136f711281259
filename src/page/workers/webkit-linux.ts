// WebKit on Linux, as in GNOME Web, encodes video through GStreamer. These functions avoid its faults there.
// Safari does not use that code.
const isWebKitOnLinux = /Linux.*AppleWebKit\/6/.test(navigator.userAgent);

/** Call it in the page. A video encoder crashes the page unless something else has started GStreamer: https://webkit.org/b/320327 */
export function startGStreamer(): void {
  if (isWebKitOnLinux) new Audio().canPlayType('audio/ogg');
}

/**
 * Call it in a worker. Copying decoded sound crashes the page, and mediabunny does that to measure an encoder's delay.
 * Without a decoder it leaves the measurement out.
 */
export function hideAudioDecoder(): void {
  if (isWebKitOnLinux) Reflect.deleteProperty(globalThis, 'AudioDecoder');
}

/** A video frame that is made straight from a WebGL canvas is upside down, and one that is made from a bitmap is not. */
export const uprightPicture = (canvas: HTMLCanvasElement): HTMLCanvasElement | Promise<ImageBitmap> =>
  isWebKitOnLinux ? createImageBitmap(canvas) : canvas;

// WebKit on Linux, as in GNOME Web, encodes through GStreamer, and has two faults there that end the whole page. Safari does not use that code.
const isWebKitOnLinux = /Linux.*AppleWebKit\/6/.test(navigator.userAgent);

/** Call it in the page. A video encoder crashes unless something else has started GStreamer: https://webkit.org/b/320327 */
export function startGStreamer(): void {
  if (isWebKitOnLinux) new Audio().canPlayType('audio/ogg');
}

/**
 * Call it in a worker. Copying decoded sound crashes, and mediabunny does that to measure an encoder's delay.
 * Without a decoder it leaves the measurement out.
 */
export function hideAudioDecoder(): void {
  if (isWebKitOnLinux) Reflect.deleteProperty(globalThis, 'AudioDecoder');
}

import { useLayoutEffect, useMemo } from 'react';
import { type CameraPose, cameraText, parseCamera } from '../../../drawing/camera-link';
import { navigate, useRoute } from '../../../state/route';

/** Browsers limit how often a page may change its URL, so the camera is written once it has rested for this long. */
const REST_MS = 250;

/** Keeps the camera and the URL's `camera` parameter in step. */
class CameraLink {
  private readonly path = useRoute.getState().path;
  /** What the URL said when it was last read or written. */
  private linked?: string;
  private latest?: string;
  private timer?: ReturnType<typeof setTimeout>;

  isOutOfStep(): boolean {
    const { path, camera } = useRoute.getState();
    return path === this.path && camera !== this.linked;
  }

  /** The camera that the URL asks for, once for each time that it changes. */
  take(): CameraPose | undefined {
    if (!this.isOutOfStep()) return undefined;
    const { camera } = useRoute.getState();
    this.linked = camera;
    // Selecting an item drops the parameter, so it is written again.
    this.latest = undefined;
    return parseCamera(camera);
  }

  put(pose: CameraPose): void {
    const text = cameraText(pose);
    if (text === this.latest) return;
    this.latest = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(this.write, REST_MS);
  }

  readonly write = (): void => {
    const route = useRoute.getState();
    if (!this.latest || route.path !== this.path || route.camera !== this.linked) return;
    this.linked = this.latest;
    if (route.camera !== this.latest) navigate({ ...route, camera: this.latest }, 'replace');
  };

  stop(): void {
    clearTimeout(this.timer);
  }
}

export function useCameraLink(onChange: () => void): CameraLink {
  const link = useMemo(() => new CameraLink(), []);
  useLayoutEffect(() => {
    const control = new AbortController();
    // A press may lead to another page, and Back must then find the camera where it was left.
    for (const type of ['pointerdown', 'keyup'])
      addEventListener(type, link.write, { capture: true, signal: control.signal });
    const unsubscribe = useRoute.subscribe(() => link.isOutOfStep() && onChange());
    return () => {
      control.abort();
      unsubscribe();
      link.stop();
    };
  }, [link, onChange]);
  return link;
}

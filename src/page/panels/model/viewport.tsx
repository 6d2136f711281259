import { Camera, Focus, Orbit, Plane } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { gridLines } from '../../../core/assets/line-shapes';
import { IDENTITY, type Vector } from '../../../core/assets/model';
import { asShown, texturesToSave } from '../../../core/assets/scene';
import type { SceneToSave } from '../../../core/exporters/as-seen';
import type { FileEntry } from '../../../core/library/entry';
import { attempt } from '../../state/notices';
import { restingDuring } from '../../state/resting';
import { download, save, savedName } from '../../state/saving';
import { useSettings } from '../../state/settings';
import { useIsDark } from '../../state/theme';
import { workspace } from '../../state/workspace';
import { saveZip } from '../../state/zip-export';
import { Actions, SaveButton } from '../common/actions';
import { themeColour } from '../common/canvas';
import { Tool, ToolGroup } from '../common/controls';
import { useShortcuts } from '../common/use-shortcuts';
import { PhotoBar, type Recordable } from './photo/photo-bar';
import { closePhotoMode, PhotoFrame } from './photo/photo-frame';
import { usePhoto } from './photo/photo-store';
import { CameraRig } from './render/camera-rig';
import { Axes } from './render/guides';
import { Highlight, Normals } from './render/inspection';
import { Lines } from './render/lines';
import { graphics } from './render/renderer';
import { Background, Pointer, type Pointing, SceneContents } from './render/scene-contents';
import { OwnStage } from './stage-loan';
import type { SceneView } from './use-scene-view';
import './model.css';

export const DIRECTIONS: Record<string, Vector> = { Top: [0, 1, 0.0001], Front: [0, 0, 1], Side: [1, 0, 0] };
const ORIGIN = [IDENTITY];

export const CAMERA_HINTS = matchMedia('(pointer: coarse)').matches
  ? { orbit: 'Drag to orbit, pinch to zoom, tap to pick', fly: 'Drag to look, pinch to move' }
  : {
      orbit: 'Drag to orbit, right-drag to pan, scroll to zoom',
      fly: 'Drag to look, WASD to move, Q and E for height, Shift for speed',
    };

function SaveButtons({ entry, view: { drawn, hidden } }: { entry: FileEntry; view: SceneView }): ReactNode {
  function onScreen(): SceneToSave {
    const { showsTextures, showsVertexColours, isTwoSided } = useSettings.getState();
    return {
      ...asShown(drawn.scene, hidden),
      textures: texturesToSave(drawn.scene),
      look: { showsTextures, showsVertexColours, isTwoSided },
    };
  }
  const saveObj = (): Promise<boolean> =>
    saveZip(savedName(entry, 'obj.zip'), async (zip) => {
      const files = await restingDuring(workspace.run('action', (api) => api.obj(onScreen(), entry.name)));
      await zip.add(files.map(({ name, bytes }) => ({ path: name, bytes })));
    });
  async function saveScreenshot(): Promise<void> {
    download(savedName(entry, 'png'), await (await graphics()).screenshot());
  }
  const hasSurfaces = drawn.meshNodes.length > 0;
  return (
    <Actions>
      {hasSurfaces && (
        <SaveButton
          what="GLB"
          title="The model as it is shown"
          onClick={() => save(savedName(entry, 'glb'), (api) => api.glb(onScreen()))}
        />
      )}
      {hasSurfaces && (
        <SaveButton
          what="OBJ"
          title="The model as it is shown, as OBJ, MTL and PNG in a ZIP"
          onClick={() => attempt('save the OBJ', saveObj)}
        />
      )}
      <SaveButton
        what="a screenshot"
        title="The view as it is on screen, with its lines and labels"
        onClick={() => attempt('save a screenshot', saveScreenshot)}
      />
    </Actions>
  );
}

interface ViewportProps {
  entry: FileEntry;
  view: SceneView;
  /** More objects for react-three-fiber to draw with the scene. */
  children?: ReactNode;
  tools?: ReactNode;
  overlay?: ReactNode;
  /** Set this while one of the children moves the camera. */
  isScripted?: boolean;
  /** What photo mode can record, besides a turntable. */
  playback?: Recordable;
  hasGrid?: boolean;
  /** Return true to keep the click from picking a surface. */
  onClick?: (pointing: Pointing) => boolean;
  onHover?: (pointing: Pointing | undefined) => void;
}

/** A scene on the stage, with the camera's tools above it. */
export function Viewport({
  entry,
  view,
  children,
  tools,
  overlay,
  isScripted,
  playback,
  hasGrid = true,
  onClick,
  onHover,
}: ViewportProps): ReactNode {
  const { drawn, bounds, size, hidden, picked, cameraMode, setCameraMode, frame } = view;
  const settings = useSettings();
  const photo = usePhoto();
  const isDark = useIsDark();
  const grid = useMemo(() => gridLines({ min: bounds.min.toArray(), max: bounds.max.toArray() }), [bounds]);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the token's value follows the theme
  const stageColour = useMemo(() => themeColour('surface-stage'), [isDark]);
  // Nothing is drawn below a track's sky dome, so the background takes the fog's colour.
  const fogColour =
    drawn.scene.environment?.fog &&
    `rgb(${drawn.scene.environment.fog.colour.map((value) => Math.round(value * 255)).join()})`;
  const background = settings.modelBackground === 'theme' ? (fogColour ?? stageColour) : settings.modelBackground;
  const hasSurfaces = drawn.meshNodes.length > 0;
  const ground = drawn.scene.environment && drawn;
  function openPhotoMode(): void {
    view.setPicked(undefined);
    usePhoto.setState({ isOpen: hasSurfaces });
  }
  const shortcuts = {
    p: photo.isOpen ? closePhotoMode : openPhotoMode,
    f: () => frame(),
    c: () => setCameraMode(cameraMode === 'fly' ? 'orbit' : 'fly'),
    7: () => frame(DIRECTIONS.Top),
    1: () => frame(DIRECTIONS.Front),
    3: () => frame(DIRECTIONS.Side),
    Escape: () => view.setPicked(undefined),
  };
  useShortcuts(photo.making ? {} : shortcuts);

  const cameraTools = (
    <>
      <ToolGroup>
        <Tool label="Orbit" Icon={Orbit} isOn={cameraMode === 'orbit'} onClick={() => setCameraMode('orbit')} />
        <Tool label="Fly" Icon={Plane} isOn={cameraMode === 'fly'} onClick={() => setCameraMode('fly')} />
      </ToolGroup>
      <ToolGroup>
        <Tool label="Frame the selection" Icon={Focus} onClick={() => frame()} />
        {Object.entries(DIRECTIONS).map(([label, from]) => (
          <Tool key={label} label={label} onClick={() => frame(from)} />
        ))}
      </ToolGroup>
      {tools}
    </>
  );
  const photoBar = (
    <PhotoBar entry={entry} view={view} playback={playback} onClose={closePhotoMode}>
      {cameraTools}
    </PhotoBar>
  );
  return (
    <>
      <SaveButtons entry={entry} view={view} />
      <div className="toolbar">
        {cameraTools}
        <span className="grow" />
        {hasSurfaces && (
          <button type="button" title="A picture of up to 8K, or a video (P)" onClick={openPhotoMode}>
            <Camera /> Photo and video
          </button>
        )}
      </div>
      <PhotoFrame bar={photoBar}>
        <OwnStage label={entry.name} subject={drawn} overlay={!photo.isOpen && overlay}>
          <Background colour={background} isClear={photo.isOpen && photo.isClear && !ground} />
          <CameraRig
            framing={view.framing}
            bounds={bounds}
            crossingSeconds={drawn.scene.environment && cameraMode === 'fly' ? 20 : 5}
            ground={ground}
            mode={cameraMode}
            onMode={setCameraMode}
            isScripted={isScripted}
          />
          <SceneContents drawn={drawn} hidden={hidden} style={settings} clock={view.clock} />
          {!photo.isOpen && (
            <Pointer
              onClick={(pointing) => onClick?.(pointing) || view.setPicked(drawn.pick(pointing.ray))}
              onHover={onHover}
            />
          )}
          {settings.showsGrid && hasGrid && <Lines ends={grid} colour="#808590" opacity={0.25} />}
          {settings.showsAxes && <Axes matrices={ORIGIN} length={size / 3} />}
          {settings.showsNormals && <Normals drawn={drawn} hidden={hidden} length={size / 60} />}
          {picked && <Highlight drawn={drawn} picked={picked} />}
          {children}
        </OwnStage>
      </PhotoFrame>
    </>
  );
}

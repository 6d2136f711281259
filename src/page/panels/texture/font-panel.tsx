import { type ReactNode, useState } from 'react';
import type { Font, Glyph } from '../../../core/assets/font';
import type { LevelRef } from '../../../core/assets/pictures';
import { shortestFloat, withoutIconTokens } from '../../../core/assets/tables';
import { hrefOf } from '../../state/route';
import { BackgroundSelect } from '../common/background-select';
import { Check, Facts, Section, Select } from '../common/controls';
import type { Spot, View, Zoom } from '../common/pan-zoom';
import { Failure } from '../common/states';
import { FontLine } from './font-line';
import { PictureCanvas } from './picture-canvas';
import { usePainted } from './use-painted';
import { ZoomTools } from './zoom-tools';

interface AtlasProps {
  level: LevelRef;
  glyphs: Glyph[];
  hovered?: Glyph;
  showsBoxes: boolean;
  zoom: Zoom;
  onZoom: (zoom: Zoom) => void;
  onHover: (glyph: Glyph | undefined) => void;
}

function Atlas({ level, glyphs, hovered, showsBoxes, zoom, onZoom, onHover }: AtlasProps): ReactNode {
  function drawBoxes(context: CanvasRenderingContext2D, { x, y, scale }: View): void {
    const [width, height] = [level.width * scale, level.height * scale];
    for (const glyph of glyphs.filter((candidate) => showsBoxes || candidate === hovered)) {
      Object.assign(
        context,
        glyph === hovered ? { strokeStyle: '#f68b4b', lineWidth: 3 } : { strokeStyle: '#3d9bffb0', lineWidth: 1 },
      );
      context.strokeRect(
        x + glyph.u0 * width,
        y + glyph.v0 * height,
        (glyph.u1 - glyph.u0) * width,
        (glyph.v1 - glyph.v0) * height,
      );
    }
  }
  function glyphAt([x, y]: Spot): Glyph | undefined {
    const [u, v] = [(x + 0.5) / level.width, (y + 0.5) / level.height];
    return glyphs.find(({ u0, v0, u1, v1 }) => u >= u0 && u < u1 && v >= v0 && v < v1);
  }
  return (
    <PictureCanvas
      label="Atlas"
      painted={usePainted(level)}
      zoom={zoom}
      onZoom={onZoom}
      overlay={drawBoxes}
      onHover={(pixel) => onHover(pixel && glyphAt(pixel))}
    />
  );
}

function describeGlyph({ glyphs, characters }: Font, glyph: Glyph): string {
  const index = glyphs.indexOf(glyph);
  const codes = [...characters]
    .filter(([, number]) => number === index)
    .map(([code]) => `“${String.fromCharCode(code)}” (${code})`);
  return [`Glyph ${index}`, codes.join(', ') || 'no character', `advance ${shortestFloat(glyph.advance)}`].join(' · ');
}

export function FontPanel({ font }: { font: Font }): ReactNode {
  const [text, setText] = useState('The quick brown fox, 0123456789!');
  const [pageIndex, setPageIndex] = useState(0);
  const [zoom, setZoom] = useState<Zoom>();
  const [showsBoxes, setShowsBoxes] = useState(true);
  const [hovered, setHovered] = useState<Glyph>();
  const { name = 'The atlas', atlas } = font.pages.at(pageIndex) ?? {};
  const metrics = {
    Glyphs: font.glyphs.length,
    'Pixel height': shortestFloat(font.pixelHeight),
    Baseline: shortestFloat(font.baseline),
    Gap: shortestFloat(font.gap),
  };
  return (
    <div className="panel">
      <div className="column">
        <div className="toolbar">
          <ZoomTools zoom={zoom} onZoom={setZoom} />
          <input
            type="text"
            className="grow"
            aria-label="Text to draw"
            data-first-focus
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </div>
        <FontLine font={font} text={withoutIconTokens(text)} />
        {atlas ? (
          <Atlas
            level={atlas}
            glyphs={font.glyphs.filter(({ page }) => page === pageIndex)}
            hovered={hovered}
            showsBoxes={showsBoxes}
            zoom={zoom}
            onZoom={setZoom}
            onHover={setHovered}
          />
        ) : (
          <div className="surface">
            <Failure name={name} text="This texture is in no open dictionary. Drop the font’s TXD to see it." />
          </div>
        )}
        <div className="status-bar">
          {hovered ? describeGlyph(font, hovered) : 'Type {icon 08} to {icon 0E} for the button icons'}
        </div>
      </div>
      <aside className="inspector" aria-label="Font details">
        <Section title="Facts">
          <Facts
            facts={{ ...metrics, Atlas: atlas && <a href={hrefOf({ path: atlas.file.path, item: name })}>{name}</a> }}
          />
        </Section>
        <Section title="View">
          {font.pages.length > 1 && (
            <Select
              label="Page"
              value={pageIndex}
              options={font.pages.map((page, index) => [index, page.name])}
              onChange={setPageIndex}
            />
          )}
          <BackgroundSelect />
          <Check isOn={showsBoxes} onChange={setShowsBoxes}>
            Glyph boxes
          </Check>
        </Section>
      </aside>
    </div>
  );
}

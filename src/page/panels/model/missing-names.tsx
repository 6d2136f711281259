import type { ReactNode } from 'react';
import type { Scene } from '../../../core/assets/scene';
import { Section } from '../common/controls';

export function MissingNames({ scene: { missingTextures, missingAnimations } }: { scene: Scene }): ReactNode {
  return (
    <>
      {missingTextures.length > 0 && (
        <Section title="Missing textures">
          <p className="missing-names" tabIndex={0}>
            {missingTextures.join(', ')}
          </p>
          <p className="muted">
            To see these textures, drop the dictionary that holds them, or pictures with the same names.
          </p>
        </Section>
      )}
      {missingAnimations.length > 0 && (
        <Section title="Missing UV animations">
          <p>{missingAnimations.join(', ')}</p>
        </Section>
      )}
    </>
  );
}

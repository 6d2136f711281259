import { type ReactNode, useMemo, useState } from 'react';
import { CLIP, CODEC_NAMES, numberedName, secondsOf } from '../../../core/assets/sounds';
import { timeText } from '../../../core/assets/time-text';
import type { Part } from '../../../core/compose/part-editor';
import type { ClipPreview } from '../../../core/importers/clip-offer';
import type { Shape } from '../../../core/importers/sound';
import type { Trim } from '../../../core/importers/sound-level';
import { editParts } from '../../state/edits';
import { attempt } from '../../state/notices';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Check } from '../common/controls';
import { Dialog } from '../common/dialog';
import { countText, numberText } from '../common/format';
import { PassedOver } from '../common/passed-over';
import { type ClipRequest, cueOf, type Offer, readOffers } from './clip-offers';
import { ClipStrip } from './clip-strip';
import { channelsText } from './player';
import { Trimmer } from './trimmer';
import './clip-dialog.css';

const shapeText = ({ rate, channels }: Shape): string => `${numberText(rate)} Hz ${channelsText(channels)}`;

function loudnessText({ louderBy }: ClipPreview, isMatched: boolean): string {
  if (louderBy === undefined) return 'The old clip is silent.';
  if (Math.abs(louderBy) < 0.5) return 'It is as loud as the old clip.';
  const difference = `It is ${Math.abs(louderBy).toFixed(1)} dB ${louderBy > 0 ? 'louder' : 'quieter'} than the old clip`;
  return isMatched && louderBy < 0 ? `${difference}, because any louder would clip its peaks.` : `${difference}.`;
}

interface OfferListProps {
  offers: Offer[];
  current: Offer;
  trims: Map<Offer, Trim | undefined>;
  onSelect: (offer: Offer) => void;
}

function OfferList({ offers, current, trims, onSelect }: OfferListProps): ReactNode {
  return (
    <div className="clip-offers" role="group" aria-label="Clips to replace">
      {offers.map((offer) => {
        const [start, end] = trims.get(offer) ?? [0, secondsOf(offer.clip)];
        return (
          <button
            type="button"
            className="quiet"
            key={offer.index}
            aria-pressed={offer === current}
            onClick={() => onSelect(offer)}
          >
            <span>{offer.old.clip.name}</span>
            <span className="muted">{offer.path}</span>
            <span>
              {timeText(secondsOf(offer.old.clip))} → {timeText(end - start)}
            </span>
          </button>
        );
      })}
    </div>
  );
}

export function ClipDialog({ request, onClose }: { request: ClipRequest; onClose: () => void }): ReactNode {
  const { value: found, error } = useJob((signal) => readOffers(request, signal), [request]);
  const offers = found?.offers ?? [];
  const [selected, setSelected] = useState<Offer>();
  const [trims, setTrims] = useState(new Map<Offer, Trim | undefined>());
  const [matchesLoudness, setMatchesLoudness] = useState(false);
  const offer = selected ?? offers.at(0);
  const trim = offer && trims.get(offer);
  const whole = useMemo(() => offer && cueOf(offer.wav, offer.clip), [offer]);
  const { value: preview, error: fault } = useJob(
    async (signal) => {
      if (!offer) return undefined;
      const { old, index, wav } = offer;
      const made = await workspace.run(
        'action',
        (api) => api.previewClip(old.file, index, wav, { trim, matchesLoudness }),
        signal,
      );
      return { ...made, cue: cueOf(made.data, made.clip) };
    },
    [offer, trim, matchesLoudness],
  );
  const span = offer
    ? Math.max(secondsOf(offer.old.clip), preview ? secondsOf(preview.clip) : secondsOf(offer.clip))
    : 0;

  async function apply(): Promise<void> {
    const parts: Part[] = [];
    for (const each of offers) {
      const { old, index, wav } = each;
      const choices = { trim: trims.get(each), matchesLoudness };
      const content = await workspace.run('action', (api) => api.clipContent(old.file, index, wav, choices));
      parts.push({ kind: CLIP, name: numberedName(old.clip, index), content });
    }
    await editParts(
      request.bank,
      `replace ${parts.length > 1 ? `${parts.length} clips` : offers[0].old.clip.name}`,
      parts,
    );
  }

  const { bank, clips, target } = request;
  return (
    <Dialog
      title={`Replace ${target === undefined ? 'clips' : clips[target].name} in ${bank.name}`}
      isWide
      action={offers.length > 1 ? `Apply to ${offers.length} clips` : 'Apply'}
      isActionDisabled={!offer || fault !== undefined}
      onAction={() => attempt('replace the sound', apply)}
      onClose={onClose}
    >
      {error && <p role="alert">{error}</p>}
      {!found && !error && <p className="muted">Reading {countText(request.files.length, 'file')}…</p>}
      {offer && whole && (
        <>
          {target === undefined && (
            // A trim that leaves no sound must be mended before another clip is looked at.
            <OfferList
              offers={offers}
              current={offer}
              trims={trims}
              onSelect={(other) => (fault && trim ? undefined : setSelected(other))}
            />
          )}
          <div className="clip-editor">
            <span className="muted">File</span>
            <span>
              {offer.path} <span className="muted">· {shapeText(offer.given)}</span>
            </span>
            <span className="muted">Trim</span>
            <Trimmer
              cue={whole}
              trim={trim}
              audible={offer.audible}
              onChange={(next) => setTrims(new Map(trims).set(offer, next))}
            />
            <span className="muted">Old</span>
            <ClipStrip label="the old sound" cue={offer.old} span={span} />
            <span className="muted">New</span>
            <ClipStrip label="the new sound" cue={preview?.cue} span={span} />
            <p className="muted" role={fault ? 'alert' : 'status'}>
              {fault ??
                (preview
                  ? `Stored as ${shapeText(preview.clip)} ${CODEC_NAMES[preview.clip.codec]}. ${loudnessText(preview, matchesLoudness)}`
                  : 'Encoding…')}
            </p>
          </div>
          <Check isOn={matchesLoudness} onChange={setMatchesLoudness}>
            {offers.length > 1 ? 'Match the loudness of each old clip' : 'Match the loudness of the old clip'}
          </Check>
        </>
      )}
      {found && found.sameCount > 0 && (
        <p className="muted">
          {countText(found.sameCount, 'sound is', 'sounds are')} the same as in the bank, and left alone.
        </p>
      )}
      {found && found.passedOver.length > 0 && <PassedOver files={found.passedOver} />}
    </Dialog>
  );
}

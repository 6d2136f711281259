import type { ReactNode } from 'react';
import type { Link } from '../../../games/mashed/assets/track';
import { hrefOf } from '../../state/route';
import { Facts, Section } from '../common/controls';
import type { LayerPick } from './layer-picking';

const linkTo = (link: Link): ReactNode => <a href={hrefOf(link)}>{link.path.split('/').at(-1)}</a>;

/** What is known of a clicked gate, pickup or other item of a layer, with links to where it is stored. */
export function ItemFacts({ pick: { item, link } }: { pick: LayerPick }): ReactNode {
  const facts = Object.entries(item.facts ?? {}).map(([name, fact]): [string, ReactNode] => [
    name,
    typeof fact === 'string' ? fact : linkTo(fact),
  ]);
  return (
    <Section title="Selection">
      <strong>{item.title}</strong>
      <Facts facts={{ ...Object.fromEntries(facts), 'Stored in': linkTo(link) }} />
    </Section>
  );
}

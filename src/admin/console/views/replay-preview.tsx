// A replay's dry run: what would go now, beside what went then.
import type { ComponentChildren } from 'preact';
import { post } from '../api.js';
import { count, term, TermBadge } from '../format.js';
import { say } from '../language.js';
import { Disclosure, Facts, OrderLink, side, Table } from '../parts.js';
import type { Comparison, ReplayPreview } from '../shapes/ledger.js';
import { Sends } from './sends.js';

const ITEMS_SHOWN = 50;

/** Walks every page, so that the counts are those of the whole selection. It ends early once `isWanted` is false. */
export async function comparePages(
  filter: object,
  report: (soFar: ReplayPreview) => void,
  isWanted: () => boolean,
): Promise<void> {
  const ask = (cursor?: string, asOf?: string): Promise<ReplayPreview> =>
    post(['operations', 'replay'], { ...filter, dryRun: true, cursor, asOf });
  const whole = await ask();
  while (isWanted()) {
    whole.items.splice(ITEMS_SHOWN);
    report(whole);
    if (whole.next === null) return;
    const page = await ask(whole.next, whole.asOf);
    for (const [name, more] of Object.entries(page.counts))
      whole.counts[name] = (whole.counts[name] ?? 0) + more;
    whole.items.push(...page.items);
    whole.examined += page.examined;
    whole.next = page.next;
  }
}

function comparison({
  orden,
  momento,
  canal,
  verdict,
  note,
  nota,
  key,
  changes,
  then,
  now,
}: Comparison): ComponentChildren {
  const fields = (
    <Table
      rows={changes}
      keyOf={({ send, path }) => `${send} ${path}`}
      columns={[
        [say('Field', 'Campo'), (change) => <code>{change.path}</code>],
        [say('Then', 'Entonces'), (change) => side('del', JSON.stringify(change.then))],
        [say('Now', 'Ahora'), (change) => side('ins', JSON.stringify(change.now))],
      ]}
    />
  );
  const both = (
    <div class="pair">
      <Sends title={say('What went', 'Lo que salió')} sends={then} />
      <Sends title={say('What would go', 'Lo que saldría')} sends={now} />
    </div>
  );
  return (
    <li key={`${orden} ${momento} ${canal}`}>
      <p>
        <OrderLink orden={orden} />
        <span>{`${momento} → ${canal}`}</span>
        <TermBadge word={verdict} />
        {key && <code>{key}</code>}
      </p>
      {note && <p>{say(note, nota ?? note)}</p>}
      {changes.length > 0 && <div class="difference">{fields}</div>}
      {(then ?? now) && (
        <Disclosure key="sends" summary={say('The whole sends', 'Los envíos completos')}>
          {both}
        </Disclosure>
      )}
    </li>
  );
}

export function previewOf({ total, examined, counts, items, next }: ReplayPreview): ComponentChildren {
  const verdicts = Object.entries(counts).filter(([name, found]) => name !== 'sent' && found > 0);
  const progress = `${count(examined)} / ${count(total ?? examined)}`;
  return (
    <>
      <Facts
        pairs={[
          [say('Orders examined', 'Órdenes revisadas'), next === null ? progress : `${progress}…`],
          ...verdicts.map(([name, found]): [string, ComponentChildren] => [term(name), count(found)]),
        ]}
      />
      {items.length > 0 && <ol class="attempts">{items.map(comparison)}</ol>}
      {items.length === ITEMS_SHOWN && (
        <p class="aside">
          {say(`These are the first ${ITEMS_SHOWN}.`, `Estas son las primeras ${ITEMS_SHOWN}.`)}
        </p>
      )}
    </>
  );
}

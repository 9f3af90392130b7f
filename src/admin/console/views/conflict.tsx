import type { ComponentChildren } from 'preact';
import { ApiError, get, post } from '../api.js';
import { decide, DecisionButton } from '../decide.js';
import { Ago, Badge, count, NOTHING, TermBadge } from '../format.js';
import { say } from '../language.js';
import { href, type View } from '../navigation.js';
import { Card, Code, Disclosure, Empty, Facts, Heading, OrderLink, side, Table } from '../parts.js';
import { Reveal } from '../reveal.js';
import type { Conflict, Difference, Order, OrderRecords } from '../shapes/ledger.js';
import { Warning } from '../warning.js';
import { DecisionTable } from './decision-table.js';
import { deliveries } from './deliveries.js';
import { unmaskedDecisions, unmaskedOperation } from './revealed.js';

interface Choice {
  decision: 'keep' | 'replace';
  verb: string;
  consequence: string;
  done: string;
}

function differences(rows: Difference[]): ComponentChildren {
  if (rows.length === 0) {
    return (
      <Empty
        title={say('No difference to show', 'No hay diferencia que mostrar')}
        explanation={say(
          'The stored version now says the same, or retention has removed a body.',
          'La versión guardada ya dice lo mismo, o la retención eliminó un cuerpo.',
        )}
      />
    );
  }
  const name = ({ campo, enmascarado }: Difference): ComponentChildren => (
    <>
      <code>{campo}</code>
      {enmascarado && (
        <>
          {' '}
          <Badge tone="plain">{say('Masked', 'Oculto')}</Badge>
        </>
      )}
    </>
  );
  const columns = (
    <Table
      rows={rows}
      keyOf={(row) => row.campo}
      columns={[
        [say('Field', 'Campo'), name],
        [say('Stored', 'Guardado'), (row) => side('del', row.guardado)],
        [say('New', 'Nuevo'), (row) => side('ins', row.nuevo)],
      ]}
    />
  );
  return <div class="difference">{columns}</div>;
}

function changeNotice(seen: number | null, { revision }: Conflict): string {
  return say(
    `Someone replaced the stored content while this page was open: it was revision ${seen ?? NOTHING}, and is now ${revision ?? NOTHING}. This is the new difference.`,
    `Alguien reemplazó el contenido guardado con esta página abierta: era la revisión ${seen ?? NOTHING} y ahora es la ${revision ?? NOTHING}. Esta es la nueva diferencia.`,
  );
}

/** Sends the revision that the operator saw. If another is stored, the dialog shows the new difference and asks again. */
function resolve(
  shown: Conflict,
  firstSeen: number | null,
  { decision, verb, consequence, done }: Choice,
): void {
  const warning = new Warning(say('I have read the new difference', 'Leí la nueva diferencia'));
  let revision = firstSeen;
  const warnIfChanged = (conflict: Conflict): boolean => {
    if (conflict.decision !== null || conflict.revision === revision) return false;
    warning.raise(changeNotice(revision, conflict), differences(conflict.diferencias));
    revision = conflict.revision;
    return true;
  };
  warnIfChanged(shown);
  const act = async (author: object): Promise<string> => {
    try {
      await post(['conflicts', shown.id, 'resolve'], {
        ...author,
        decision,
        revision: revision ?? undefined,
      });
      return done;
    } catch (error) {
      const isRefusal = error instanceof ApiError && error.status === 409;
      if (!isRefusal || !warnIfChanged(await get<Conflict>(['conflicts', shown.id]))) throw error;
      throw new Error(say('Refused: nothing was decided.', 'Rechazado: no se decidió nada.'), {
        cause: error,
      });
    }
  };
  decide({ title: `${verb}: ${shown.llave}`, consequence, verb, warning, act });
}

function reopen({ id, llave }: Conflict): void {
  const verb = say('Reopen', 'Reabrir');
  decide({
    title: `${verb}: ${llave}`,
    verb,
    consequence: say(
      'The case waits for a decision again. Nothing is sent.',
      'El caso vuelve a esperar una decisión. No se envía nada.',
    ),
    act: (author) => post(['conflicts', id, 'reopen'], author).then(() => say('Reopened.', 'Reabierto.')),
  });
}

function choices(conflict: Conflict, firstSeen: number | null): ComponentChildren {
  // The keys keep a refresh from turning one button into another just as the operator clicks it.
  if (conflict.decision === 'keep')
    return (
      <DecisionButton key="reopen" onClick={() => reopen(conflict)}>
        {say('Reopen', 'Reabrir')}
      </DecisionButton>
    );
  if (conflict.decision !== null) return null;
  const offer = (choice: Choice, look?: string): ComponentChildren => (
    <DecisionButton key={choice.decision} onClick={() => resolve(conflict, firstSeen, choice)} look={look}>
      {choice.verb}
    </DecisionButton>
  );
  return (
    <>
      {offer({
        decision: 'keep',
        verb: say('Keep stored', 'Conservar el guardado'),
        consequence: say('The case closes and nothing is sent.', 'El caso se cierra y no se envía nada.'),
        done: say('The stored version stands.', 'Se conserva la versión guardada.'),
      })}
      {offer(
        {
          decision: 'replace',
          verb: say('Replace with new', 'Reemplazar por el nuevo'),
          consequence: say(
            'The new content becomes the next revision, and every channel gets it as a correction. The old one is kept.',
            'El contenido nuevo pasa a ser la siguiente revisión y cada canal lo recibe como corrección. El anterior se conserva.',
          ),
          done: say('Replaced. The correction is on its way.', 'Reemplazado. La corrección va en camino.'),
        },
        'primary',
      )}
    </>
  );
}

export function conflictLink({ id, decision }: Conflict['otros'][number]): ComponentChildren {
  const name = say(`Conflict ${id} `, `Conflicto ${id} `);
  return (
    <a key={id} href={href(['conflicts', id])}>
      {name}
      <TermBadge word={decision ?? 'open'} />
    </a>
  );
}

function otherCases({ otros }: Conflict): ComponentChildren {
  const links = otros.map((other) => [' ', conflictLink(other)]);
  const lead = say('This key has other cases:', 'Esta llave tiene otros casos:');
  return (
    otros.length > 0 && (
      <p key="others" class="notice plain">
        {lead}
        {links}
      </p>
    )
  );
}

function bothVersions({ cuerpo_guardado, cuerpo }: Conflict): ComponentChildren {
  const versions = (
    <div class="pair">
      <div>
        <h3>{say('Stored', 'Guardado')}</h3>
        <Code value={cuerpo_guardado} />
      </div>
      <div>
        <h3>{say('New', 'Nuevo')}</h3>
        <Code value={cuerpo} />
      </div>
    </div>
  );
  return (
    <Disclosure key="versions" summary={say('Both versions in full', 'Las dos versiones completas')}>
      {versions}
    </Disclosure>
  );
}

export function conflictView(id: string): View {
  const reveal = new Reveal<Conflict & OrderRecords>(['conflicts', id]);
  let firstSeen: number | null = null;
  return async () => {
    const conflict = await get<Conflict>(['conflicts', id]);
    firstSeen = conflict.decision === null ? (firstSeen ?? conflict.revision) : null;
    const order = await get<Order>(['orders', conflict.orden]);
    const operations = order.operaciones.filter(({ momento }) => momento === conflict.momento);
    const record = order.decisiones.filter(({ objeto }) => objeto === `conflicto/${id}`);
    return () => {
      // Once another case has replaced the stored version, the revealed copy compares with the wrong one.
      if (reveal.shown?.revision !== conflict.revision) reveal.shown = undefined;
      const shown = reveal.shown ?? conflict;
      const hasChanged = conflict.decision === null && conflict.revision !== firstSeen;
      return (
        <>
          <Heading
            title={conflict.llave}
            subtitle={
              <>
                <TermBadge word={conflict.decision ?? 'open'} /> {say(`Conflict ${id}`, `Conflicto ${id}`)}
              </>
            }
          >
            {choices(conflict, firstSeen)}
          </Heading>
          {otherCases(conflict)}
          <Facts
            pairs={[
              [say('Order', 'Orden'), <OrderLink orden={conflict.orden} />],
              [say('Stored revision', 'Revisión guardada'), conflict.revision_actual ?? NOTHING],
              [say('Compared with revision', 'Comparado con la revisión'), conflict.revision ?? NOTHING],
              [say('Received', 'Recibido'), <Ago time={conflict.recibido} />],
              [say('Times seen', 'Veces'), count(conflict.veces)],
              [say('Correlation', 'Correlación'), <code>{conflict.correlacion ?? NOTHING}</code>],
            ]}
          />
          {hasChanged && (
            <p key="changed" class="notice warn" role="alert">
              {changeNotice(firstSeen, conflict)}
            </p>
          )}
          <Card title={say('What differs', 'Qué difiere')} actions={reveal.button()}>
            {differences(shown.diferencias)}
            {bothVersions(shown)}
          </Card>
          <Card title={say('Deliveries', 'Entregas')}>
            {deliveries(operations.map((operation) => unmaskedOperation(operation, reveal.shown)))}
          </Card>
          {record.length > 0 && (
            <Card title={say('On record', 'Registro')}>
              <DecisionTable rows={unmaskedDecisions(record, reveal.shown)} />
            </Card>
          )}
        </>
      );
    };
  };
}

import { ApiError, get, post } from '../api.js';
import { decide } from '../decide.js';
import { h, type Child } from '../dom.js';
import { ago, badge, clock, count, duration, type Tone } from '../format.js';
import { drawGraph } from '../graph.js';
import { say } from '../language.js';
import type { View } from '../navigation.js';
import { button, card, code, facts, field, heading, table } from '../parts.js';
import type { Page, Route } from '../shapes.js';

interface Ending {
  outcome: 'completed' | 'failed' | 'busy' | 'idle' | 'elsewhere';
  body?: unknown;
  error?: string;
}

export function routeState({ running }: Route): Child {
  return running ? badge('good', say('Running', 'Activa')) : badge('plain', say('Stopped', 'Detenida'));
}

function verdictOf({ outcome }: Ending): [Tone, string] {
  const verdicts: Record<Ending['outcome'], [Tone, string]> = {
    completed: ['good', say('The run completed', 'La ejecución terminó')],
    failed: ['bad', say('The run failed', 'La ejecución falló')],
    busy: ['good', say('The poll found something', 'La consulta encontró algo')],
    idle: ['plain', say('The poll found nothing', 'La consulta no encontró nada')],
    elsewhere: ['busy', say('Another replica is polling', 'Otra réplica está consultando')],
  };
  return verdicts[outcome];
}

function trigger(id: string, keep: (ending: Ending) => void): void {
  const body = h('textarea', { rows: 4, spellcheck: 'false' });
  const verb = say('Trigger', 'Ejecutar');
  decide({
    title: `${verb} ${id}`,
    verb,
    consequence: say(
      'The route runs once, now, with its real effects. With no message, a poller polls.',
      'La ruta se ejecuta una vez, ahora, con sus efectos reales. Sin mensaje, un sondeo consulta.',
    ),
    isReasonOptional: true,
    fields: field(say('Message (optional)', 'Mensaje (opcional)'), body),
    act: async (author) => {
      const ending = await post<Ending>(['routes', id, 'trigger'], {
        ...author,
        body: body.value || undefined,
      });
      keep(ending);
      return `${verdictOf(ending)[1]}.`;
    },
  });
}

function figures({ counts, polls }: Route): Child {
  const pairs: [string, Child][] = [
    [say('Runs', 'Ejecuciones'), count(counts.total)],
    [say('Failed', 'Fallidas'), count(counts.failed)],
    [say('In flight', 'En curso'), count(counts.inFlight)],
    [say('Mean', 'Media'), duration(counts.total > 0 ? counts.meanMs : null)],
  ];
  if (polls) {
    pairs.push(
      [say('Polls', 'Consultas'), count(polls.polls)],
      [say('Empty polls', 'Consultas vacías'), count(polls.emptyPolls)],
      [say('Failed polls', 'Consultas fallidas'), count(polls.failedPolls)],
      [say('Last poll', 'Última consulta'), ago(polls.lastPoll)],
    );
  }
  return facts(pairs);
}

function result(ending: Ending): Child {
  const left = ending.error ?? ending.body ?? null;
  return card(say('Your run', 'Tu ejecución'), left !== null && code(left), badge(...verdictOf(ending)));
}

function nextRuns(times: string[]): Child {
  const rows = table(times, (time) => time, [
    [say('Your time', 'Tu hora'), clock],
    ['', ago, 'number'],
  ]);
  return card(say('Next runs', 'Próximas ejecuciones'), rows);
}

export function routeView(id: string): View {
  let ending: Ending | undefined;
  return async () => {
    const route = (await get<Page<Route>>(['routes'])).items.find((each) => each.id === id);
    if (!route) throw new ApiError(404, say(`There is no route ${id}.`, `No existe la ruta ${id}.`));
    // A channel sends only what the ledger owes.
    const canTrigger = route.running && !route.from.startsWith('channel:');
    const start = route.graph.nodes[0]?.id;
    return () => [
      heading(
        id,
        [routeState(route), ' ', h('code', {}, route.from)],
        canTrigger &&
          button(say('Trigger', 'Ejecutar'), () => trigger(id, (last) => (ending = last)), 'primary'),
      ),
      figures(route),
      ending && result(ending),
      route.nextRuns.length > 0 && nextRuns(route.nextRuns),
      card(
        say('Steps', 'Pasos'),
        drawGraph(route.graph, id, (node) => (node.id === start ? 'good' : '')),
      ),
    ];
  };
}

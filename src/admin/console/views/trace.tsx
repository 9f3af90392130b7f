import type { ComponentChildren, VNode } from 'preact';
import { ApiError, get, messageOf } from '../api.js';
import { clock, count, MASKED } from '../format.js';
import { say } from '../language.js';
import { href, type Place, type View } from '../navigation.js';
import { Button, Heading } from '../parts.js';
import type { Route } from '../shapes/routes.js';
import type { SavedTest, Trace } from '../shapes/traces.js';
import { stage } from '../stage.js';
import { milliseconds } from './trace-stop.js';
import { Walk } from './trace-walk.js';
import { OutcomeBadge } from './tracing.js';

/** A trace is large and never changes. It is read again only to learn whether its routes have. */
const REREAD_MS = 10_000;

function unlessMissing(error: unknown): undefined {
  if (error instanceof ApiError && error.status === 404) return undefined;
  throw error;
}

async function saveAsTest(id: number): Promise<void> {
  const { file, yaml, warnings } = await get<SavedTest>(['traces', id, 'test']);
  const address = URL.createObjectURL(new Blob([yaml], { type: 'application/yaml' }));
  Object.assign(document.createElement('a'), { href: address, download: file }).click();
  // Some browsers read the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  const next = say(
    `Put ${file} beside the route's file, and run "arriero test".`,
    `Pon ${file} junto al archivo de la ruta y ejecuta "arriero test".`,
  );
  const todo = say(
    'The comments at its top say what to complete.',
    'Los comentarios al inicio dicen qué completar.',
  );
  stage.announce(warnings.length > 0 ? `${next} ${todo}` : next, true);
}

/** Says all that keeps the page from being the whole truth. */
function Caveats({ trace, isGone }: { trace: Trace; isGone: boolean }): VNode {
  const { changedRoutes, omittedSteps, outcome, isWithheld } = trace;
  const [names, omitted] = [changedRoutes.join(', '), count(omittedSteps)];
  const text = JSON.stringify([trace.input, trace.output, trace.steps, trace.error]);
  const warnings = [
    changedRoutes.length > 0 &&
      say(
        `Changed since this trace: ${names}. The graph is today's, so its marks may be missing or misplaced. The steps and their places are as they were.`,
        `Cambió después de esta traza: ${names}. El grafo es el de hoy, así que sus marcas pueden faltar o estar fuera de lugar. Los pasos y sus lugares son los de entonces.`,
      ),
    omittedSteps > 0 &&
      say(
        `Later steps that were not recorded: ${omitted}.`,
        `Pasos posteriores que no se registraron: ${omitted}.`,
      ),
    outcome === 'unfinished' &&
      say(
        'The message was still in the route when the trace ended.',
        'El mensaje seguía en la ruta cuando terminó la traza.',
      ),
    isWithheld &&
      say(
        'The message had too much to mask, so none of its text is shown.',
        'El mensaje tenía demasiado que ocultar, así que no se muestra su texto.',
      ),
    isGone &&
      say(
        'The router no longer keeps this trace. It shows until you leave.',
        'El enrutador ya no guarda esta traza. Se ve hasta que salgas.',
      ),
  ];
  const remarks = [
    text.includes(MASKED) &&
      say(
        `${MASKED} stands for personal data or a credential. It cannot be revealed, and a change to it may not show.`,
        `${MASKED} sustituye un dato personal o una credencial. No se puede mostrar, y un cambio en él puede no verse.`,
      ),
    text.includes('"isCut":true') &&
      say('Some long values are cut.', 'Algunos valores largos están recortados.'),
  ].filter(Boolean);
  return (
    <>
      {warnings.map((warning) => warning && <p class="notice warn">{warning}</p>)}
      {remarks.length > 0 && <p class="notice plain">{remarks.join(' ')}</p>}
    </>
  );
}

async function routesOf({ route, steps }: Trace): Promise<Route[]> {
  const ids = new Set([route, ...steps.map((step) => step.route)]);
  const routes = await Promise.all([...ids].map((id) => get<Route>(['routes', id]).catch(unlessMissing)));
  return routes.filter((each) => each !== undefined);
}

function page(place: Place, trace: Trace, routes: Route[], isGone: boolean): ComponentChildren {
  const { id, route, began, ms, replica, error } = trace;
  const save = (): void =>
    void saveAsTest(id).catch((failure: unknown) => stage.announce(messageOf(failure), true));
  return (
    <>
      <Heading
        title={`${say('Trace', 'Traza')} ${id}`}
        subtitle={
          <>
            <OutcomeBadge outcome={trace.outcome} /> <a href={href(['routes', route])}>{route}</a>
            {` · ${clock(began)} · ${milliseconds(ms)} · ${replica}`}
          </>
        }
      >
        {!isGone && <Button onClick={save}>{say('Save as a test', 'Guardar como prueba')}</Button>}
      </Heading>
      {error && <p class="notice bad">{[error.message, error.place].filter(Boolean).join(' · ')}</p>}
      <Caveats trace={trace} isGone={isGone} />
      <Walk key={id} place={place} trace={trace} routes={routes} />
    </>
  );
}

export function traceView(place: Place, id: string): View {
  let shown: { trace: Trace; routes: Route[]; isGone: boolean; readAt: number } | undefined;
  return async () => {
    if (!shown || performance.now() - shown.readAt > REREAD_MS) {
      const first = shown?.trace;
      const read = await get<Trace>(['traces', id]).catch(unlessMissing);
      // Newer traces push this one out, and with no database a restart gives its id to another. The walk goes on.
      if (shown && read?.began !== first?.began) shown = { ...shown, isGone: true, readAt: Infinity };
      else if (read)
        shown = { trace: read, routes: await routesOf(read), isGone: false, readAt: performance.now() };
    }
    if (!shown) {
      const kept = say(
        `There is no trace ${id}. The last 100 of each route are kept, for about a day.`,
        `No existe la traza ${id}. Se guardan las últimas 100 de cada ruta, cerca de un día.`,
      );
      throw new ApiError(404, kept);
    }
    const { trace, routes, isGone } = shown;
    return () => page(place, trace, routes, isGone);
  };
}

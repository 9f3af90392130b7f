// `to: temporal:TYPE` starts a Temporal workflow, once for each key, through the server's HTTP API.
import { defineComponent, jsonTextOf, option, RouteError } from 'arriero';

/** The HTTP API fronts gRPC, and gives its status codes. */
const INVALID_ARGUMENT = 3;
const ALREADY_EXISTS = 6;

const base64 = (text) => Buffer.from(text).toString('base64');

/** The id is a segment of the request's path, where Temporal takes no slash, even an encoded one. */
const withoutSlashes = (key) => key.replace(/[%/]/g, encodeURIComponent);

function failure(message, details) {
  return new RouteError('io.temporal.client.WorkflowServiceException', message, details);
}

/** Gives whether this call started the workflow. */
async function start({ url, namespace, apiKey, taskQueue, workflowType }, id, input, signal) {
  const path = `/api/v1/namespaces/${encodeURIComponent(namespace)}/workflows/${encodeURIComponent(id)}`;
  const request = {
    workflowType: { name: workflowType },
    taskQueue: { name: taskQueue },
    // As a payload, so that the workflow gets the body's own bytes and no number is rounded.
    input: { payloads: [{ metadata: { encoding: base64('json/plain') }, data: base64(input) }] },
    // The first refuses the id while its workflow runs, and the second after that has ended.
    workflowIdConflictPolicy: 'WORKFLOW_ID_CONFLICT_POLICY_FAIL',
    workflowIdReusePolicy: 'WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE',
  };
  const response = await fetch(url.replace(/\/$/, '') + path, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...(apiKey && { Authorization: `Bearer ${apiKey}` }) },
    body: JSON.stringify(request),
    signal,
  }).catch((cause) => {
    const why = cause.cause?.code ?? cause.name;
    throw failure(`Temporal did not answer (${why}). Check that "url" is its HTTP port.`, {
      cause,
      blame: 'unavailable',
    });
  });

  const answer = await response.json().catch(() => ({}));
  if (response.ok && answer.runId) return true;
  if (answer.code === ALREADY_EXISTS) return false;
  // Anything else, a missing namespace or an expired key too, may be mended while the channel retries.
  const blame = answer.code === INVALID_ARGUMENT ? 'refused' : 'unavailable';
  throw failure(`Temporal did not start ${id}: ${answer.message ?? `HTTP ${response.status}, and no run`}`, {
    blame,
  });
}

const temporal = defineComponent({
  name: 'temporal',
  description: 'Starts a Temporal workflow with the body as its input, unless its id has been used.',
  path: ['workflowType'],
  options: {
    workflowType: option.text(),
    taskQueue: option.text(),
    workflowId: option.text().default('${variable.llave}'),
    url: option
      .text()
      .regex(/^https?:\/\//, 'must start with http:// or https://')
      .default('http://127.0.0.1:7243'),
    namespace: option.text().default('default'),
    apiKey: option.text().optional(),
    timeout: option.duration(1).default(10_000),
  },

  async producer(options, context) {
    const idOf = await context.simple(options.workflowId);
    return async (exchange) => {
      const id = withoutSlashes(String(idOf(exchange) ?? ''));
      if (['', '.', '..'].includes(id)) {
        throw failure('The message has no key. Call this from a channel, or set "workflowId".', {
          blame: 'invalid',
        });
      }
      const signal = AbortSignal.any([AbortSignal.timeout(options.timeout), exchange.signal].filter(Boolean));
      const started = await start(options, id, jsonTextOf(exchange.body) || 'null', signal);
      exchange.headers.set('TemporalStarted', started);
    };
  },
});

export default { components: [temporal] };

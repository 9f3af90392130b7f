import { setTimeout as pause } from 'node:timers/promises';
import { audit, timesToRecover, wrongAnswers, type Evidence, type Findings } from './audit.js';
import { effectsAt, stepEffectsAt } from './effects.js';
import { faultsOf, Saboteur } from './faults.js';
import { planOf } from './plan.js';
import { allOf, startRig, type Rig, type RigOptions } from './rig.js';
import { sendAll, type Told } from './senders.js';
import { auditWorkflows, type WorkflowTold } from './workflow-audit.js';
import { executionsOf } from './workflow-plan.js';

export interface RunOptions extends RigOptions {
  seed: number;
  orders: number;
  maxSeconds: number;
}

/** The senders hold back above this many due operations, so that recovery is not lost in a growing backlog. */
const BACKLOG = 1_000;
const LOOK_MS = 200;
/** Longer than an attempt's deadline, so that only work that is truly stuck ends a run. */
const STALL_SECONDS = 75;

class OutOfTime extends Error {}

// The ledger says only when to hold back and when to stop. What it believes was delivered counts for nothing.
const DUE = "SELECT count(*)::int AS n FROM operacion WHERE estado IN ('pendiente', 'enviando')";
const UNCONFIRMED = "SELECT count(*)::int AS n FROM operacion WHERE canal = 'edi' AND estado = 'aceptada'";
const RUNNING = "SELECT count(*)::int AS n FROM ejecucion WHERE estado = 'RUNNING'";
const UNFINISHED = `
  SELECT format('%s operations on %s were left %s (%s)', count(*), canal, estado, min(motivo)) AS line FROM operacion
  WHERE estado <> CASE canal WHEN 'edi' THEN 'confirmada' ELSE 'aceptada' END GROUP BY canal, estado
  UNION ALL
  SELECT format('%s executions were left %s', count(*), estado) FROM ejecucion WHERE estado <> 'SUCCEEDED' GROUP BY estado`;
const CASES = `
  SELECT orden, momento, coalesce(cuerpo ->> 'guia', cuerpo -> 'renglones' -> 0 ->> 'sku') AS mark FROM conflicto`;

/** `below(n)` waits until the query counts fewer than n. Callers share each look. */
function gauge({ database }: Rig, query: string, run: AbortController) {
  let look = { at: -Infinity, count: Promise.resolve(0) };
  return async function below(limit: number) {
    let last = { count: NaN, since: 0 };
    for (;;) {
      run.signal.throwIfAborted();
      if (Date.now() - look.at >= LOOK_MS) {
        // While the database is down the senders go on, to be refused.
        const count = database.query(query).then(
          ([{ n }]) => n as number,
          () => 1,
        );
        look = { at: Date.now(), count };
      }
      const count = await look.count;
      if (count < limit) return;
      if (count !== last.count) last = { count, since: Date.now() };
      if (Date.now() - last.since > STALL_SECONDS * 1000)
        run.abort(new OutOfTime(`${count} operations or executions did not move for ${STALL_SECONDS} s`));
      await pause(LOOK_MS);
    }
  };
}

const inSeconds = (ms: number) => Math.round(ms / 100) / 10;

/** One run in the folder. The caller stops what it started, with `stopAll`. */
export async function runChaos(options: RunOptions, folder: string, run: AbortController) {
  const { seed, orders, workflows, backend, without, maxSeconds } = options;
  const { destinations, notices } = planOf(seed, orders);
  const executions = executionsOf(seed, workflows, { destinations, notices });
  const requests = [
    ...notices.map((notice, place) => ({ ...notice, place })),
    ...executions.flatMap((execution) => execution.requests),
  ].sort((a, b) => a.place - b.place);
  const faults = faultsOf(seed, notices.length, backend);
  const expiry = new OutOfTime(`The run did not finish in ${maxSeconds} s`);
  setTimeout(() => run.abort(expiry), maxSeconds * 1000).unref();
  const { signal } = run;

  const rig = await startRig(options, folder, signal);
  const saboteur = new Saboteur(faults, seed, rig, run);
  for (const { name, losesReply } of executions) if (losesReply) saboteur.unanswered.add(name);
  const startedAt = Date.now();
  const told: Told[] = [];
  const workflowTold: WorkflowTold[] = [];
  const problems: string[] = [];
  const progress = setInterval(() => console.error(`${told.length} of ${notices.length} answered`), 10_000);
  try {
    const dueBelow = gauge(rig, DUE, run);
    await sendAll(
      requests,
      rig.replicas,
      ({ place }) => dueBelow(BACKLOG).then(() => saboteur.reach(place)),
      (request, answer) => {
        if ('execution' in request) workflowTold.push({ ...request, ...answer });
        else told.push({ ...request, ...answer });
      },
      signal,
    );
    await saboteur.finish();
    await gauge(rig, DUE, run)(1);
    await gauge(rig, UNCONFIRMED, run)(1);
    await gauge(rig, RUNNING, run)(1);
  } catch (error) {
    // A run that is stuck is still audited, which shows where.
    if (!(signal.reason instanceof OutOfTime)) throw error;
    problems.push(signal.reason.message);
  } finally {
    clearInterval(progress);
    await saboteur.finish();
  }
  const seconds = inSeconds(Date.now() - startedAt);

  // Stopped first, so that no late attempt comes after the audit.
  if (rig.replicas.some(({ deaths }) => deaths > 0)) problems.push('A replica ended by itself');
  for (const replica of rig.replicas) replica.thaw();
  const drained = await allOf(...rig.replicas.map((replica) => replica.drain()));
  if (drained.includes(false)) problems.push('A replica did not exit with 0 on SIGTERM');

  await rig.database.restart();
  const effects = await effectsAt(rig.sandbox);
  const evidence: Evidence = { destinations, told, effects, cases: await rig.database.query(CASES) };
  const stepEffects = stepEffectsAt(rig.sandbox);
  const ofWorkflows = auditWorkflows({ executions, told: workflowTold, effects: stepEffects });
  const findings = audit(evidence);
  for (const kind of Object.keys(findings) as (keyof Findings)[])
    findings[kind] = findings[kind].concat(ofWorkflows[kind]);
  const tally = [...new Set(faults.map(({ kind }) => kind))].sort().map((kind) => {
    const incidents = saboteur.incidents.filter((incident) => incident.kind === kind);
    if (incidents.length === 0) problems.push(`The fault "${kind}" never happened`);
    return { kind, times: incidents.length, hits: incidents.reduce((sum, { hits }) => sum + hits, 0) };
  });
  const unfinished = (await rig.database.query(UNFINISHED)).map(({ line }) => line as string);
  const ends = saboteur.incidents.map(({ endedAt }) => endedAt);
  const recoveries = timesToRecover(evidence, ends).sort((a, b) => a - b);
  return {
    seed,
    backend,
    orders,
    workflows,
    without,
    seconds,
    notices: notices.length,
    resends: notices.filter(({ kind }) => kind === 'resend').length,
    conflicts: notices.filter(({ kind }) => kind === 'conflict').length,
    retried: told.filter(({ tries }) => tries > 1).length,
    effects: effects.length,
    executions: new Set(stepEffects.map(({ execution }) => execution)).size,
    stepEffects: stepEffects.length,
    faults: tally,
    recoverySeconds: {
      median: inSeconds(recoveries[recoveries.length >> 1] ?? 0),
      longest: inSeconds(recoveries.at(-1) ?? 0),
    },
    findings,
    problems: [...problems, ...unfinished, ...wrongAnswers(evidence), ...ofWorkflows.wrongAnswers],
  };
}

export type Result = Awaited<ReturnType<typeof runChaos>>;

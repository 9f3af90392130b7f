import { audit, timesToRecover, wrongAnswers, type Evidence } from './audit.js';
import { effectsAt, stepEffectsAt } from './effects.js';
import { CASES, OutOfTime, SHIPPER_CASES, UNFINISHED } from './gauges.js';
import { checkTriggersFired } from './guards.js';
import { play } from './play.js';
import { allOf, startRig, type RigOptions } from './rig.js';
import { scriptOf } from './script.js';
import { auditShipper } from './shipper/audit.js';
import { auditWorkflows } from './workflow-audit.js';

export interface RunOptions extends RigOptions {
  orders: number;
  maxSeconds: number;
  hangSeconds: number;
}

const inSeconds = (ms: number) => Math.round(ms / 100) / 10;

/** One run in the folder. The caller stops what it started, with `stopAll`. */
export async function runChaos(options: RunOptions, folder: string, run: AbortController) {
  const { seed, orders, workflows, backend, without, leaveOut, maxSeconds } = options;
  const script = scriptOf(options);
  const { destinations, executions, faults } = script;
  const notices = [...script.notices, ...script.late];
  const expiry = new OutOfTime(`The run did not finish in ${maxSeconds} s`);
  setTimeout(() => run.abort(expiry), maxSeconds * 1000).unref();

  const failovers = faults.filter(({ kind }) => kind === 'PostgreSQL failed over').length;
  const rig = await startRig(options, failovers, folder, run.signal);
  const startedAt = Date.now();
  const played = await play(script, options, rig, run);
  const { told, workflowTold, decisions, deploys, problems } = played;
  const seconds = inSeconds(Date.now() - startedAt);

  // Stopped first, so that no late attempt comes after the audit.
  if (rig.replicas.some(({ deaths }) => deaths > 0)) problems.push('A replica ended by itself');
  for (const replica of rig.replicas) replica.thaw();
  const drained = await allOf(...rig.replicas.map((replica) => replica.drain()));
  if (drained.includes(false)) problems.push('A replica did not exit with 0 on SIGTERM');

  await rig.database.restart();
  await checkTriggersFired(without, rig.database);
  const effects = [...(await effectsAt(rig.sandbox, rig.newPartner)), ...rig.bulkApi.effects];
  problems.push(...rig.bulkApi.problems);
  const cases = await rig.database.query(CASES);
  // A run that ran out of time may never have come to that deploy.
  const widening =
    script.deploys.length > 0 ? (deploys[1] ?? { startedAt: Infinity, endedAt: Infinity }) : undefined;
  const evidence: Evidence = { destinations, told, decisions, widening, effects, cases };
  const stepEffects = stepEffectsAt(rig.sandbox);
  const ofWorkflows = auditWorkflows({ executions, told: workflowTold, effects: stepEffects });
  const { runs, files, leftovers } = rig.shipper;
  const contested = (await rig.database.query(SHIPPER_CASES)).map(({ control }) => control as number);
  const ofShipper = auditShipper({ ...script.shipper, runs, files, leftovers, cases: contested });
  const findings = { ...ofShipper, ...audit(evidence) };
  for (const kind of ['lost', 'duplicated', 'conflictsMissed'] as const)
    findings[kind] = findings[kind].concat(ofShipper[kind]);
  for (const kind of ['lost', 'duplicated', 'outOfOrder', 'conflictsMissed'] as const)
    findings[kind] = findings[kind].concat(ofWorkflows[kind]);
  const tally = [...new Set(faults.map(({ kind }) => kind))].sort().map((kind) => {
    const incidents = played.incidents.filter((incident) => incident.kind === kind);
    if (incidents.length === 0) problems.push(`The fault "${kind}" never happened`);
    return { kind, times: incidents.length, hits: incidents.reduce((sum, { hits }) => sum + hits, 0) };
  });
  const unfinished = (await rig.database.query(UNFINISHED)).map(({ line }) => line as string);
  const ends = played.incidents.map(({ endedAt }) => endedAt);
  // What waits for a person or for a deploy waits on purpose, and says nothing of recovery.
  const waited = new Set([...played.heldOrders, ...decisions.map(({ orden }) => orden)]);
  const prompt = effects.filter(
    ({ orden, momento, destination }) =>
      !waited.has(orden) && !(widening && momento === 'embarcada' && destination === 'edi'),
  );
  const recoveries = timesToRecover({ ...evidence, effects: prompt }, ends).sort((a, b) => a - b);
  const actions = decisions.map(({ action }) => action).sort();
  if (widening && !actions.includes('move')) problems.push("The renamed channel's backlog was never moved");
  return {
    seed,
    backend,
    orders,
    workflows,
    workers: options.workers,
    without,
    leaveOut,
    seconds,
    notices: notices.length,
    resends: notices.filter(({ kind }) => kind === 'resend').length,
    conflicts: notices.filter(({ kind }) => kind === 'conflict').length,
    retried: told.filter(({ tries }) => tries > 1).length,
    effects: effects.length,
    executions: new Set(stepEffects.map(({ execution }) => execution)).size,
    stepEffects: stepEffects.length,
    batches: rig.bulkApi.counts,
    shipper: {
      files: script.shipper.drops.length,
      sets: new Set(runs.map(({ mark }) => mark)).size,
      runs: runs.length,
      conflicts: contested.length,
      filesBack: files.length,
      refused: script.shipper.refused.size,
    },
    faults: tally,
    deploys: deploys.map(({ name, files }) => ({ name, files })),
    decisions: Object.fromEntries(
      actions.map((action) => [action, actions.filter((each) => each === action).length]),
    ),
    recoverySeconds: {
      median: inSeconds(recoveries[recoveries.length >> 1] ?? 0),
      longest: inSeconds(recoveries.at(-1) ?? 0),
    },
    findings,
    problems: [...problems, ...unfinished, ...wrongAnswers(evidence), ...ofWorkflows.wrongAnswers],
  };
}

export type Result = Awaited<ReturnType<typeof runChaos>>;

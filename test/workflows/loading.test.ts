import { faultsOf } from '../support/routes.js';
import { chain, task } from './harness.js';

const ARN = 'arn:aws:lambda:us-east-1:123456789012:function:Charge';
const PASS = chain({ Only: { Type: 'Pass' } });

test('a folder with a workflow and no route loads', async () => {
  expect(await faultsOf({ 'a.asl.json': PASS, 'b.asl.yml': PASS })).toEqual([]);
});

test.each([
  ['an ARN', task(ARN)],
  ['a substitution', task('${ChargeArn}')],
  [
    'a function of lambda:invoke',
    task('arn:aws:states:::lambda:invoke', { Parameters: { FunctionName: ARN } }),
  ],
])('%s with no endpoint is a fault that gives the line that mends it', async (_what, Charge) => {
  const files = { 'a.asl.json': chain({ Charge }) };
  const faults = await faultsOf(files);
  expect(faults).toEqual([expect.stringMatching(/^a\.asl\.json:[68]:\d+: No endpoint stands for/)]);
  const line = faults[0]!.split('application.properties: ')[1]!.replace('direct:NAME', 'log:charge');
  expect(await faultsOf({ ...files, 'application.properties': line })).toEqual([]);
});

test('a resource with an unknown scheme is a fault at its line', async () => {
  expect(await faultsOf({ 'a.asl.json': chain({ Charge: task('dirct:a') }) })).toEqual([
    expect.stringMatching(/^a\.asl\.json:6:20: Unknown component "dirct"/),
  ]);
});

test('two files of one name are a fault', async () => {
  expect(await faultsOf({ 'a.asl.json': PASS, 'a.asl.yaml': PASS })).toEqual([
    expect.stringContaining('is also the workflow "a"'),
  ]);
});

test('a route that names a missing workflow is a fault', async () => {
  const route = '- from: { uri: "direct:a", steps: [{ to: "workflow:ordr" }] }';
  expect(await faultsOf({ 'order.asl.json': PASS, 'a.camel.yaml': route })).toEqual([
    expect.stringMatching(/^a\.camel\.yaml:1:.*no file ordr\.asl\.yaml.*order/),
  ]);
});

import Sequencer from '@jest/test-sequencer';

/** In a fresh clone Jest knows no durations and goes by size, which would leave these to run alone at the end. */
const SLOWEST = [
  'practice/course',
  'practice/wrong-answers',
  'package/',
  'chaos/chaos',
  'conformance/',
  'e2e/',
  'edi/',
  'examples/',
  'admin/console/',
];

function rank({ path }) {
  const index = SLOWEST.findIndex((start) => path.includes(`/test/${start}`));
  return index === -1 ? SLOWEST.length : index;
}

export default class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((one, other) => rank(one) - rank(other));
  }
}

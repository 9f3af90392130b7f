import type { WrongAnswer } from '../runner/wrong-answer.js';

const file = 'puertas.camel.yaml';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: "a tolerance that lets in all but the story's hour",
    edits: [
      { file, from: 'verify: standard-webhooks', to: 'verify: standard-webhooks\n        tolerance: 55m' },
    ],
    firstRed: 4,
    says: /drawn at random[^]*not five minutes/,
  },
  {
    mistake: 'a prefix without its equals sign',
    edits: [{ file, from: 'prefix: sha256=', to: 'prefix: sha256' }],
    firstRed: 5,
    says: /computes another signature/,
  },
  {
    mistake: 'a time that is looked for in a header',
    edits: [{ file, from: 'timestampField', to: 'timestampHeader' }],
    firstRed: 5,
    says: /timestampHeader does not fit/,
  },
];

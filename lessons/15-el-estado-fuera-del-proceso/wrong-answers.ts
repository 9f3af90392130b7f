import type { WrongAnswer } from '../runner/wrong-answer.js';

const file = 'guardar-momento.camel.yaml';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: "the story's order number written out",
    edits: [
      {
        file,
        from: 'VALUES (:#${variable.orden}, :#${variable.momento}',
        to: "VALUES ('4001', :#${variable.momento}",
      },
    ],
    firstRed: 2,
    says: /drawn at random/,
  },
  {
    mistake: 'a correlation id made from the order number',
    edits: [
      { file, from: 'canal, :#${variable.correlacion}', to: "canal, 'compra-' || :#${variable.orden}" },
    ],
    firstRed: 3,
    says: /drawn at random/,
  },
  {
    mistake: 'a door that swallows a failure to store',
    edits: [
      {
        file: 'puerta.camel.yaml',
        from: '- to: direct:guardar-momento',
        to: '- doTry: { steps: [to: "direct:guardar-momento"], doCatch: [{ exception: [java.lang.Exception], steps: [log: no] }] }',
      },
    ],
    firstRed: 5,
  },
];

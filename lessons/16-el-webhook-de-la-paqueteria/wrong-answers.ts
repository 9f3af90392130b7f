import type { WrongAnswer } from '../runner/wrong-answer.js';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: 'a door that answers before the store has ended',
    edits: [
      {
        file: 'paqueteria.camel.yaml',
        from: '- to: direct:guardar-momento',
        to: '- wireTap: direct:guardar-momento',
      },
    ],
    firstRed: 2,
    says: /answers before the notice is stored/,
  },
  {
    mistake: 'a condition on evento in place of the schema',
    edits: [
      {
        file: 'paqueteria.camel.yaml',
        from: '- to: json-validator:schemas/entrega.json',
        to: `- validate: { simple: "\${body} !contains 'extraviado'" }`,
      },
    ],
    firstRed: 5,
    says: /drawn at random[^]*no guia/,
  },
  {
    mistake: "a date with the story's year written out",
    edits: [
      {
        file: '214.jsonata',
        from: '$substring(entregada, 0, 10)',
        to: '"2026" & $substring(entregada, 5, 5)',
      },
    ],
    firstRed: 6,
    says: /drawn at random/,
  },
  {
    mistake: 'a time converted to UTC',
    edits: [
      {
        file: '214.jsonata',
        from: '$substring(entregada, 11, 5)',
        to: '$fromMillis($toMillis(entregada), "[H01][m01]")',
      },
    ],
    firstRed: 6,
    says: /20260204\*1615/,
  },
];

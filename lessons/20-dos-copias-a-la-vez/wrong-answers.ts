import type { WrongAnswer } from '../runner/wrong-answer.js';

export const wrongAnswers: WrongAnswer[] = [
  {
    mistake: 'a verdict that is read again after the store',
    edits: [
      {
        file: 'recibir-momento.camel.yaml',
        from: '        - choice:',
        to: '        - to: ledger:recognise\n        - choice:',
      },
    ],
    firstRed: 3,
    says: /No step between the store and the choice/,
  },
  {
    mistake: 'ignoring who signed for the parcel',
    edits: [{ file: 'ledger.camel.yaml', from: '[enviado,', to: '[enviado, recibio,' }],
    firstRed: 7,
    says: /drawn at random[^]*a real change in recibio\./,
  },
  {
    mistake: 'a warning that names the delivery whatever the moment',
    edits: [
      {
        file: 'recibir-momento.camel.yaml',
        from: 'CONFLICTO ${variable.llave}',
        to: 'CONFLICTO orden-${variable.orden}-entregada',
      },
    ],
    firstRed: 8,
    says: /CONFLICTO and the key/,
  },
];

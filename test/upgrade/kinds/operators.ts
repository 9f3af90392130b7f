import type { Kind } from '../kind.js';
import { publicToken, replaceToken } from './public-token.js';

const TOKEN = publicToken('operator');

export const operators: Kind = {
  behaviour: "an operator's token still gives their name and role",
  since: '0.2.0',

  async leave({ ask, sql }) {
    const { token } = await ask('/api/operators', { name: 'Íñigo', role: 'viewer' });
    await replaceToken(sql, 'operador', token, TOKEN);
  },
  left: { 'SELECT nombre, rol FROM operador': ['Íñigo viewer'] },

  async finish({ adminAs }) {
    expect(await adminAs(TOKEN).get('/api/me')).toMatchObject({ name: 'Íñigo', role: 'viewer' });
  },
  records: ['SELECT * FROM operador'],
};

// The same choice as src/message/words.ts makes, which these scripts cannot import before it is built.
const flag = / --lang[ =](en|es)\b/.exec(` ${process.argv.slice(2).join(' ')}`)?.[1];
const locale = ['ARRIERO_LANG', 'LC_ALL', 'LC_MESSAGES', 'LANG']
  .map((name) => process.env[name])
  .find(Boolean);
const isSpanish = /^es(?![a-z])/i.test(flag ?? locale ?? '');

export function say(english, spanish) {
  return isSpanish ? spanish : english;
}

export const LANGUAGES = ['en', 'es'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Words for the learner. A plain string, such as a status or a query's result, serves both languages. */
export type Text = string | Record<Language, string>;

export function languageOf(locale: string | undefined): Language {
  return /^es(?![a-z])/i.test(locale ?? '') ? 'es' : 'en';
}

export function translate(text: Text, language: Language): string {
  return typeof text === 'string' ? text : text[language];
}

/** Something the learner has to put right before anything can be checked. */
export class Mistake extends Error {
  constructor(readonly text: Text) {
    super(translate(text, 'en'));
  }
}

/** Prints the parts as one line. */
export type Say = (...parts: Text[]) => void;

export function sayTo(stream: NodeJS.WriteStream, language: Language): Say {
  return (...parts) => void stream.write(`${parts.map((part) => translate(part, language)).join('')}\n`);
}

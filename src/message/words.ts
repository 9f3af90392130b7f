// Text for people, in both languages. It stays in both until it is shown, since one router answers people of each.

export const LANGUAGES = ['en', 'es'] as const;
export type Language = (typeof LANGUAGES)[number];

export type Words = Readonly<Record<Language, string>>;

/** Both are written at the call, so that neither can be missing. Each of `after` follows them, with a space. */
export function words(english: string, spanish: string, ...after: (Words | undefined)[]): Words {
  return joined([{ en: english, es: spanish }, ...after]);
}

/** Text that no language changes, such as a name from a file. */
export function verbatim(text: string): Words {
  return { en: text, es: text };
}

/** Leaves out the parts that are absent or empty. */
export function joined(parts: readonly (Words | undefined)[], separator = verbatim(' ')): Words {
  const join = (language: Language): string =>
    parts
      .map((part) => part?.[language])
      .filter(Boolean)
      .join(separator[language]);
  return { en: join('en'), es: join('es') };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The language of a locale or a tag, such as `es_MX.UTF-8` or `es-419`. Any but Spanish gets English. */
export function languageOf(locale: string | undefined): Language {
  return /^es(?![a-z])/i.test(locale ?? '') ? 'es' : 'en';
}

/** An empty variable counts as unset, as it does in POSIX. */
export function languageIn(environment: Readonly<Record<string, string | undefined>>): Language {
  const names = ['ARRIERO_LANG', 'LC_ALL', 'LC_MESSAGES', 'LANG'];
  return languageOf(names.map((name) => environment[name]).find(Boolean));
}

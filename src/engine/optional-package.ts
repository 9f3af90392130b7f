import { codeOf } from './errors.js';

/** Loads one of package.json's optional peers, which npm leaves for the user to install. */
export async function optionalPackage<T>(name: string, feature: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!String(codeOf(error)).endsWith('MODULE_NOT_FOUND')) throw error;
    throw new Error(`${feature} needs the package ${name}. To install it, run: npm install ${name}`, {
      cause: error,
    });
  }
}

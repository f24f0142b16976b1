import {readFile} from 'node:fs/promises';
import {setTimeout} from 'node:timers/promises';
import {routing} from '../i18n/routing';

export const SECTIONS = ['garden', 'kitchen', 'workshop', 'travel'];
export const PAGES = ['about', 'delivery', 'contact'];

export const stock = async () => JSON.parse(await readFile('/srv/site.json', 'utf8'));

// As slow as a database, so that the loading state is sent first.
export async function products(locale) {
  await setTimeout(30);
  return Object.values((await stock())[locale] ?? {});
}

export const languages = (path) => Object.fromEntries(routing.locales.map((locale) => [locale, `http://127.0.0.1/${locale}${path}`]));

// Slower than the frame, so that Next.js streams it into the body.
export async function metadata(locale, path, title) {
  await setTimeout(150);
  return {title, alternates: {canonical: languages(path)[locale], languages: languages(path)}};
}

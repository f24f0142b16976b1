import {languages, PAGES, products, SECTIONS} from './shop';

export const dynamic = 'force-dynamic';

export default async function sitemap() {
  const paths = [
    '',
    ...PAGES.map((page) => `/${page}`),
    ...SECTIONS.map((section) => `/category/${section}`),
    ...(await products('en')).map(({slug}) => `/products/${slug}`),
  ];
  return paths.map(languages).flatMap((urls) => Object.values(urls).map((url) => ({url, alternates: {languages: urls}})));
}

import {getTranslations} from 'next-intl/server';
import {notFound} from 'next/navigation';
import {Link} from '../../../../i18n/routing';
import Cards from '../../../cards';
import {metadata, products, SECTIONS} from '../../../shop';

export async function generateMetadata({params}) {
  const {locale, section} = await params;
  return SECTIONS.includes(section) ? metadata(locale, `/category/${section}`, (await getTranslations())(section)) : notFound();
}

export default async function Category({params, searchParams}) {
  const [{locale, section}, query, t] = await Promise.all([params, searchParams, getTranslations()]);
  if (!SECTIONS.includes(section)) notFound();
  const all = (await products(locale)).filter((product) => product.section === section);
  const shown = all.filter(({tags}) => !query.tag || tags.includes(query.tag));
  if (query.sort) shown.sort((a, b) => (a[query.sort] < b[query.sort] ? -1 : 1));
  const view = (change, label) => <Link key={label} href={{pathname: `/category/${section}`, query: {...query, ...change}}}>{label}</Link>;
  return (
    <>
      <h1>{t(section)}</h1>
      <p>{t('sort')} {['price', 'title'].map((sort) => view({sort}, t(sort)))}</p>
      <p>{t('filter')} {[...new Set(all.flatMap(({tags}) => tags))].map((tag) => view({tag}, tag))}</p>
      <Cards products={shown} />
    </>
  );
}

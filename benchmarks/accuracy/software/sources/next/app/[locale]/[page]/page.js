import {getTranslations} from 'next-intl/server';
import {notFound} from 'next/navigation';
import {metadata, PAGES} from '../../shop';

export async function generateMetadata({params}) {
  const {locale, page} = await params;
  return PAGES.includes(page) ? metadata(locale, `/${page}`, (await getTranslations())(page)) : notFound();
}

export default async function Page({params}) {
  const [{page}, t] = await Promise.all([params, getTranslations()]);
  return PAGES.includes(page) ? <><h1>{t(page)}</h1><p>{t(`${page}Text`)}</p></> : notFound();
}

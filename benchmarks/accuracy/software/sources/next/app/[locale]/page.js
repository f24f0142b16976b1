import {getTranslations} from 'next-intl/server';
import Cards from '../cards';
import {metadata, products} from '../shop';

export const generateMetadata = async ({params}) => metadata((await params).locale, '', (await getTranslations())('shop'));

export default async function Home({params}) {
  const [t, all] = await Promise.all([getTranslations(), products((await params).locale)]);
  return <><h1>{t('latest')}</h1><Cards products={all.slice(-6)} /></>;
}

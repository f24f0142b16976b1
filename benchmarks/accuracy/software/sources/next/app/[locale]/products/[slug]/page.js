import {getTranslations} from 'next-intl/server';
import {notFound} from 'next/navigation';
import Cards from '../../../cards';
import {metadata, products} from '../../../shop';

async function find(params) {
  const {locale, slug} = await params;
  const all = await products(locale);
  return {locale, all, product: all.find((product) => product.slug === slug) ?? notFound()};
}

export async function generateMetadata({params}) {
  const {locale, product} = await find(params);
  return metadata(locale, `/products/${product.slug}`, product.title);
}

export default async function Product({params}) {
  const [{all, product}, t] = await Promise.all([find(params), getTranslations()]);
  return (
    <>
      <h1>{product.title}</h1>
      <p>{product.price} €</p>
      {product.paragraphs.map((text) => <p key={text}>{text}</p>)}
      {product.comments.length > 0 && <h2>{t('reviews')}</h2>}
      {product.comments.map((text) => <blockquote key={text}>{text}</blockquote>)}
      <h2>{t('related')}</h2>
      <Cards products={all.filter((other) => other !== product && other.section === product.section).slice(-3)} />
    </>
  );
}

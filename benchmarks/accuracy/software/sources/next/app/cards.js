import {Link} from '../i18n/routing';

export default function Cards({products}) {
  return products.map(({slug, title, paragraphs, price}) => (
    <div key={slug} className="card">
      <h3><Link href={`/products/${slug}`}>{title}</Link></h3>
      <p>{paragraphs[0].split('.')[0]}.</p>
      <span>{price} €</span>
    </div>
  ));
}

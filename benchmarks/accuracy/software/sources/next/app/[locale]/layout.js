import {hasLocale, NextIntlClientProvider} from 'next-intl';
import {getTranslations} from 'next-intl/server';
import {notFound} from 'next/navigation';
import {Link, routing} from '../../i18n/routing';
import {PAGES, SECTIONS, stock} from '../shop';
import Switcher from '../switcher';

export default async function Layout({children, params}) {
  const {locale} = await params;
  if (!hasLocale(routing.locales, locale)) notFound();
  const [t, {banner}] = await Promise.all([getTranslations(), stock()]);
  return (
    <html lang={locale}>
      <body>
        <NextIntlClientProvider>
          <header>
            <Link href="/">{t('shop')}</Link>
            <nav>{SECTIONS.map((name) => <Link key={name} href={`/category/${name}`}>{t(name)}</Link>)}</nav>
            <Switcher />
          </header>
          <main>{banner && <p className="offer">{banner}</p>}{children}</main>
          <footer>{PAGES.map((name) => <Link key={name} href={`/${name}`}>{t(name)}</Link>)}</footer>
        </NextIntlClientProvider>
      </body>
    </html>
  );
}

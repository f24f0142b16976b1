'use client';
import {Link, routing, usePathname} from '../i18n/routing';

export default function Switcher() {
  const path = usePathname();
  return routing.locales.map((locale) => <Link key={locale} href={path} locale={locale}>{locale}</Link>);
}

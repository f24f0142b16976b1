import {createNavigation} from 'next-intl/navigation';
import {defineRouting} from 'next-intl/routing';

export const routing = defineRouting({locales: ['en', 'de'], defaultLocale: 'en'});
export const {Link, usePathname} = createNavigation(routing);

import {useTranslations} from 'next-intl';

export default function Loading() {
  return <p>{useTranslations()('loading')}</p>;
}

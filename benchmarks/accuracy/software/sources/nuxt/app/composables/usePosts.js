// The chosen posts of this language, newest first. Only they go into the page's payload.
export async function usePosts(key, choose) {
  const {locale} = useI18n();
  const {data} = await useFetch('/api/site', {
    key: `${key}-${locale.value}`,
    transform: (site) => choose(Object.values(site[locale.value]).reverse()),
  });
  return data.value;
}

export default defineEventHandler(async () => {
  const posts = Object.values((await $fetch('/api/site')).en);
  const paths = new Set(posts.flatMap(({slug, section}) => [`/blog/${slug}`, `/topics/${section}`]));
  return [...paths].map((loc) => ({loc, _i18nTransform: true}));
});

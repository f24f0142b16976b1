export default defineNuxtConfig({
  modules: ['@nuxtjs/i18n', '@nuxtjs/sitemap'],
  telemetry: false,
  site: {url: 'http://127.0.0.1'},
  sitemap: {sources: ['/api/urls'], cacheMaxAgeSeconds: 0},
  i18n: {
    baseUrl: 'http://127.0.0.1',
    defaultLocale: 'en',
    locales: [{code: 'en', language: 'en', file: 'en.json'}, {code: 'de', language: 'de', file: 'de.json'}],
  },
});

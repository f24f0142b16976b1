export default {
  title: 'Field notes',
  url: 'http://127.0.0.1',
  baseUrl: '/',
  presets: ['classic'],
  themeConfig: {
    navbar: {
      title: 'Field notes',
      items: [{type: 'docSidebar', sidebarId: 'defaultSidebar', label: 'Guides'}, {to: '/blog', label: 'Blog'}],
    },
    footer: {links: [{to: '/blog/archive', label: 'Archive'}], copyright: 'Written at the old mill.'},
  },
};

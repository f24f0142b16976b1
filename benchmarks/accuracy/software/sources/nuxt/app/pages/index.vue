<script setup>
useHead({title: useI18n().t('site')});
const posts = await usePosts('home', (all) => all.slice(0, 8));
</script>

<template><div><Teasers :title="$t('latest')" :posts /></div></template>

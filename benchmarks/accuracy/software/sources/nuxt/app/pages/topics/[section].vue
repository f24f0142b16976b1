<script setup>
const {section} = useRoute().params;
useHead({title: useI18n().t(section)});
const posts = await usePosts(section, (all) => all.filter((post) => post.section === section));
if (!posts.length) throw createError({statusCode: 404});
</script>

<template><div><Teasers :title="$t(section)" :posts /></div></template>

<script setup>
const {slug} = useRoute().params;
const [post, ...latest] = await usePosts(slug, (all) => [all.find((post) => post.slug === slug), ...all.slice(0, 3)]);
if (!post) throw createError({statusCode: 404});
useHead({title: post.title});
</script>

<template>
  <div>
    <h1>{{ post.title }}</h1>
    <p>{{ post.author }}, <NuxtTime :datetime="post.time * 1000" :locale="$i18n.locale" relative /></p>
    <p v-for="text in post.paragraphs">{{ text }}</p>
    <Teasers :title="$t('latest')" :posts="latest" />
  </div>
</template>

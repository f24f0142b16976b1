<script setup>
defineProps(['title', 'posts']);
</script>

<template>
  <h2>{{ title }}</h2>
  <div v-for="post in posts" :key="post.slug">
    <NuxtLinkLocale :to="`/blog/${post.slug}`">{{ post.title }}</NuxtLinkLocale>
    <p>{{ post.paragraphs[0].split('.')[0] }}.</p>
  </div>
</template>

<script setup>
const {locales, t} = useI18n();
const switchLocalePath = useSwitchLocalePath();
useHead(useLocaleHead());
const {data: site} = await useFetch('/api/site', {pick: ['banner']});
</script>

<template>
  <div class="top">
    <NuxtLinkLocale to="/">{{ t('site') }}</NuxtLinkLocale>
    <NuxtLinkLocale v-for="name in ['garden', 'kitchen', 'workshop', 'travel']" :to="`/topics/${name}`">{{ t(name) }}</NuxtLinkLocale>
    <NuxtLinkLocale to="/about">{{ t('about') }}</NuxtLinkLocale>
    <NuxtLink v-for="{code} in locales" :to="switchLocalePath(code)">{{ code }}</NuxtLink>
  </div>
  <p v-if="site.banner">{{ site.banner }}</p>
  <NuxtPage />
</template>

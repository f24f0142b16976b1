<script setup>
useHead({title: useI18n().t('about')});
</script>

<template><div><h1>{{ $t('about') }}</h1><p>{{ $t('aboutText') }}</p></div></template>

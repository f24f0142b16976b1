<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sitemap-crawler: .xml parts of at most 6 URLs and 52428800 bytes. -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<sitemap><loc>http://shop.test/sitemap-1.xml</loc><lastmod>2030-01-02T03:00:00Z</lastmod></sitemap>
<sitemap><loc>http://shop.test/sitemap-4.xml</loc><lastmod>2030-01-02T03:00:00Z</lastmod></sitemap>
<sitemap><loc>http://shop.test/sitemap-2.xml</loc><lastmod>2030-01-01T03:00:00Z</lastmod></sitemap>
<sitemap><loc>http://shop.test/sitemap-3.xml</loc><lastmod>2030-01-01T03:00:00Z</lastmod></sitemap>
</sitemapindex>

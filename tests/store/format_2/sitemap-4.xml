<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>http://shop.test/post/a</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/b</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/c</loc><lastmod>2030-01-02T03:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/cc</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
</urlset>

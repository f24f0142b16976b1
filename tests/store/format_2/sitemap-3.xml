<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>http://shop.test/post/j</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/k</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/l</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/stated</loc><lastmod>2023-02-03</lastmod></url>
</urlset>

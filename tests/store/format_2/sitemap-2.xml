<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>http://shop.test/post/d</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/e</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/f</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/g</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/h</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
<url><loc>http://shop.test/post/i</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>
</urlset>

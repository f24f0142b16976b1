<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>http://shop.test/ware/blau-korb</loc></url>
<url><loc>http://shop.test/ware/blau-topf</loc></url>
<url><loc>http://shop.test/ware/blau-uhr</loc></url>
<url><loc>http://shop.test/ware/gelb-glas</loc></url>
<url><loc>http://shop.test/ware/gelb-hut</loc></url>
<url><loc>http://shop.test/ware/gelb-korb</loc></url>
</urlset>

<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>http://shop.test/ware/gelb-topf</loc></url>
<url><loc>http://shop.test/ware/gelb-uhr</loc></url>
<url><loc>http://shop.test/ware/rot-glas</loc></url>
<url><loc>http://shop.test/ware/rot-hut</loc></url>
<url><loc>http://shop.test/ware/rot-korb</loc></url>
<url><loc>http://shop.test/ware/rot-topf</loc></url>
</urlset>

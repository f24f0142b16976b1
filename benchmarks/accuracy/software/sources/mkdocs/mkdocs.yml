site_name: Field notes
site_url: http://127.0.0.1/
theme:
  name: material
  font: false
plugins: [search, blog, tags]

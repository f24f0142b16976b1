<?php
define('DB_HOST', '127.0.0.1');
define('DB_PASSWORD', '');
define('WP_HOME', 'http://127.0.0.1');
define('WP_SITEURL', WP_HOME);
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);  // its requests to itself would count as the crawler's

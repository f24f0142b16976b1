<?php
// Changes WordPress through its own functions. See Managed in base.py.
$verb = $argv[1];
$given = json_decode(file_get_contents('php://stdin'));
$_SERVER['HTTP_HOST'] = '127.0.0.1';
define('WP_INSTALLING', $verb == 'setup');
function wp_new_blog_notification() {}
require '/usr/share/wordpress/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

function setup() {
    wp_install('Field notes', 'admin', 'admin@example.org', true);
    update_option('permalink_structure', '/%year%/%monthnum%/%day%/%postname%/');
    switch_theme('twentytwentyone');  // Debian's only theme with widgets
    widgets('search', 'latest-posts', 'latest-comments', 'archives', 'categories', 'page-list');
}

function widgets(...$blocks) {
    update_option('widget_block', array_map(fn($block) => ['content' => "<!-- wp:$block /-->"], $blocks) + ['_multiwidget' => 1]);
    update_option('sidebars_widgets', ['sidebar-1' => array_map(fn($n) => "block-$n", array_keys($blocks)), 'array_version' => 3]);
}

function theme() {
    switch_theme('twentytwentytwo');
    $blocks = '<!-- wp:latest-posts /--><!-- wp:archives /-->';  // or the archives would no longer be linked
    $footer = wp_insert_post(['post_type' => 'wp_template_part', 'post_status' => 'publish', 'post_name' => 'footer', 'post_content' => $blocks]);
    wp_set_object_terms($footer, 'twentytwentytwo', 'wp_theme');
}

function save($article) {
    $type = $article->number % 10 == 9 ? 'page' : 'post';
    $text = implode(array_map(fn($p) => "<!-- wp:paragraph --><p>$p</p><!-- /wp:paragraph -->", $article->paragraphs));
    if ($old = get_page_by_path($article->slug, OBJECT, $type)) {
        $id = wp_update_post(['ID' => $old->ID, 'post_content' => $text]);
    } else {
        $date = gmdate('Y-m-d H:i:s', $article->time);
        $id = wp_insert_post([
            'post_type' => $type, 'post_status' => 'publish', 'post_date' => $date,
            'post_name' => $article->slug, 'post_title' => $article->title, 'post_content' => $text,
            'post_author' => username_exists($article->author) ?: wp_create_user($article->author, wp_generate_password()),
            'post_category' => [wp_create_category(ucfirst($article->section))], 'tags_input' => $article->tags,
        ]);
        foreach ($article->comments as $n => $comment) {
            $parent = wp_insert_comment([
                'comment_post_ID' => $id, 'comment_parent' => $n == 1 ? $parent : 0, 'comment_date' => $date,
                'comment_author' => "Reader $n", 'comment_content' => $comment,
            ]);
        }
    }
    $post = get_post($id);
    if ($type == 'page') return [get_permalink($id)];
    $terms = wp_get_object_terms($id, ['category', 'post_tag']);
    $month = get_month_link(get_the_date('Y', $id), get_the_date('m', $id));
    $lists = [home_url('/'), get_author_posts_url($post->post_author), $month, ...array_map('get_term_link', $terms)];
    return [get_permalink($id), ...array_merge(...array_map(fn($list) => paged($list, wp_count_posts()->publish), $lists))];
}

function paged($list, $posts) {
    $pages = range(1, ceil($posts / get_option('posts_per_page')));
    return array_map(fn($n) => $n == 1 ? $list : "{$list}page/$n/", $pages);
}

function pages() {
    $pages = array_map('get_permalink', get_posts(['post_type' => ['post', 'page'], 'numberposts' => -1]));
    foreach (get_terms(['taxonomy' => ['category', 'post_tag']]) as $term) {
        array_push($pages, ...paged(get_term_link($term), $term->count));
    }
    return [...$pages, ...paged(home_url('/'), wp_count_posts()->publish)];
}

echo json_encode(match ($verb) {
    'setup' => setup(),
    'save' => array_map('save', $given),
    'pages' => pages(),
    'widget' => widgets('tag-cloud', 'latest-posts {"displayPostDate":true,"displayPostContent":true}', 'archives', 'page-list'),
    'theme' => theme(),
});

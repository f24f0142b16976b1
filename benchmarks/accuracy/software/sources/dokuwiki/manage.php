<?php
// Changes DokuWiki through its own functions. See Managed in base.py.
$given = json_decode(file_get_contents('php://stdin'));
$_SERVER += ['HTTP_HOST' => '127.0.0.1', 'REMOTE_ADDR' => '127.0.0.1'];
define('DOKU_REL', '/');
define('DOKU_URL', 'http://127.0.0.1/');
require '/usr/share/dokuwiki/inc/init.php';

// A page's date is its file's, so the file gets the article's before the change is logged.
$EVENT_HANDLER->register_hook('IO_WIKIPAGE_WRITE', 'AFTER', null, function ($event) {
    touch($event->data[0][0], $GLOBALS['time']);
    clearstatcache();
});

function write($id, $text, $summary) {
    saveWikiText($id, $text, $summary);
    idx_addPage($id);
}

function link_from($list, $title, $id) {
    $text = rawWiki($list) ?: "====== $title ======\n";
    if (!str_contains($text, "[[:$id]]")) write($list, "$text  * [[:$id]]\n", "Link to $id");
}

function save($article) {
    $GLOBALS['time'] = $article->time;
    $_SERVER['REMOTE_USER'] = $article->author;
    [$id, $list] = ["$article->section:$article->slug", "$article->section:start"];
    $topics = implode(', ', array_map(fn($tag) => "[[topic:$tag]]", $article->tags));  // nobody has written these
    $text = "====== $article->title ======\n" . implode("\n\n", $article->paragraphs) . "\n\nSee also $topics.\n";
    if (!page_exists($id)) {
        $GLOBALS['time'] -= 3600;
        write($id, "====== $article->title ======\nTo be written.\n", 'Draft');
        $GLOBALS['time'] += 3600;
    }
    write($id, $text, 'Write the text');
    link_from($list, ucfirst($article->section), $id);
    link_from('start', 'Field notes', $list);
    link_from('start', 'Field notes', 'wiki:welcome');
    return [url($id), url($list)];
}

function url($id) {
    return $id == 'start' ? DOKU_URL : wl($id, '', true);  // as its canonical says
}

function pages() {
    $found = [];
    search($found, $GLOBALS['conf']['datadir'], 'search_allpages', []);
    return array_map('url', array_column($found, 'id'));
}

function sitemap() {
    array_map('idx_addPage', ['wiki:dokuwiki', 'wiki:syntax', 'wiki:welcome']);
    @unlink(dokuwiki\Sitemap\Mapper::getFilePath());
    dokuwiki\Sitemap\Mapper::generate();
}

$time = time();
echo json_encode(match ($argv[1]) {
    'save' => [array_map('save', $given), sitemap()][0],
    'pages' => pages(),
});

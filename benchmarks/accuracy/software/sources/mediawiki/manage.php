<?php
// Changes MediaWiki through its own classes. See Managed in base.py.
use MediaWiki\MediaWikiServices;
use Wikimedia\Timestamp\ConvertibleTimestamp;

require '/usr/share/mediawiki/maintenance/Maintenance.php';

class Manage extends Maintenance {
    public function execute() {
        echo json_encode(match ($this->getArg(0)) {
            'setup' => $this->write('Main Page', 'Our notes: [[:Category:Garden]], [[:Category:Kitchen]], [[:Category:Workshop]], [[:Category:Travel]].', 'ada'),
            'save' => array_map([$this, 'save'], json_decode(file_get_contents('php://stdin'))),
            'pages' => $this->pages(),
        });
    }

    private function write($name, $text, $author) {
        $page = MediaWikiServices::getInstance()->getWikiPageFactory()->newFromTitle(Title::newFromText($name));
        $user = User::newSystemUser(ucfirst($author));
        $page->doUserEditContent(new WikitextContent($text), $user, 'Write the text');
        DeferredUpdates::doUpdates();
        return $page->getTitle()->getFullURL();
    }

    private function save($article) {
        $category = 'Category:' . ucfirst($article->section);
        if (!Title::newFromText($article->title)->exists()) {
            ConvertibleTimestamp::setFakeTime($article->time - 3600);
            $this->write($article->title, 'To be written.', $article->author);
            if ($article->comments) $this->write("Talk:$article->title", implode("\n\n", $article->comments), $article->author);
            if ($article->number % 10 == 0) $this->write("Old $article->title", "#REDIRECT [[$article->title]]", $article->author);
        }
        ConvertibleTimestamp::setFakeTime($article->time);
        $topics = implode(', ', array_map(fn($tag) => "[[$tag]]", $article->tags));  // nobody has written these
        $text = implode("\n\n", $article->paragraphs) . "\n== See also ==\n$topics\n[[$category]]";
        $list = $this->write($category, "All that we know about the $article->section.", 'ada');
        return [$this->write($article->title, $text, $article->author), $list];
    }

    private function pages() {
        $rows = $this->getDB(DB_REPLICA)->select('page', '*', ['page_is_redirect' => 0, 'page_namespace' => [NS_MAIN, NS_CATEGORY]]);
        return array_map(fn($row) => Title::newFromRow($row)->getFullURL(), iterator_to_array($rows, false));
    }
}

$maintClass = Manage::class;
require RUN_MAINTENANCE_IF_MAIN;

# Changes Redmine through its own models. See Managed in base.py.
Dir.chdir('/usr/share/redmine')
require './config/environment'
require 'active_support/testing/time_helpers'
include ActiveSupport::Testing::TimeHelpers

def setup
  Setting.notified_events = []
  %w[home away].each do |name|
    project = Project.create!(name: name.capitalize, identifier: name, description: "What we have to do, #{name}.")
    %w[Spring Summer].each { |season| project.versions.create!(name: season, description: "Due in #{season}.") }
  end
  %w[ada bruno chiara].each { |name| User.create!(login: name, firstname: name.capitalize, lastname: 'Miller', mail: "#{name}@example.org") }
  nil
end

def save(article)
  project = Project.find(%w[garden kitchen].include?(article.section) ? 'home' : 'away')
  User.current = User.find_by_login(article.author)
  text = article.paragraphs.join("\n\n")
  travel_to(Time.at(article.time)) do
    case article.number % 6
    when 1 then save_wiki_page(project, article, text)
    when 2 then save_news(project, article, text)
    else save_issue(project, article, text)
    end
  end
end

def save_issue(project, article, text)
  issue = project.issues.find_or_initialize_by(subject: article.title)
  comments = issue.new_record? ? article.comments : []
  issue.init_journal(User.current) if issue.persisted?
  version = project.versions[article.price % 2]
  issue.update!(tracker: Tracker.all[article.price % 3], author: User.current, description: text, fixed_version: version,
                start_date: issue.start_date || Date.today)
  comments.each { |comment| Journal.create!(journalized: issue, user: User.current, notes: comment) }
  ["/issues/#{issue.id}", "/versions/#{version.id}", *["", "/roadmap"].map { |tab| "/projects/#{project.identifier}#{tab}" }, *issue_lists]
end

def issue_lists = ['/issues', *(2..Issue.count.fdiv(Setting.per_page_options_array.first).ceil).map { |n| "/issues?page=#{n}" }]

def save_news(project, article, text)
  news = News.create!(project: project, author: User.current, title: article.title, summary: text[/[^.]*/], description: text)
  article.comments.each { |comment| news.comments.create!(author: User.current, comments: comment) }
  ["/news/#{news.id}"]
end

def save_wiki_page(project, article, text)
  start, page = ['Wiki', article.title].map { |title| project.wiki.find_or_new_page(title) }
  links = "#{start.text || "h1. Notes\n"}\n* [[#{article.title}]]"
  {start => links, page => "h1. #{article.title}\n\n#{text}\n\nSee also [[#{article.tags.first}]]."}.each do |written, content|
    written.save_with_content((written.content || WikiContent.new).tap { |it| it.attributes = {text: content, author: User.current} })
  end
  [wiki_path(page)]
end

def wiki_path(page) = "/projects/#{page.project.identifier}/wiki/#{page.title}"

def pages
  projects = Project.pluck(:identifier).product(['', '/news', '/roadmap']).map { |name, tab| "/projects/#{name}#{tab}" }
  records = [Issue, News, Version].flat_map { |kind| kind.ids.map { |id| "/#{kind.table_name}/#{id}" } }
  ['/', '/projects', '/news', *issue_lists, *projects, *records, *WikiPage.where.not(title: 'Wiki').map { |page| wiki_path(page) }]
end

def theme
  Setting.ui_theme = 'alternate'
  Setting.app_title = 'The old mill'
end

given = JSON.parse($stdin.read, object_class: OpenStruct)
puts (ARGV[0] == 'save' ? given.map { |article| save(article) } : send(ARGV[0])).to_json

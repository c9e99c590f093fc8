# Does with a formula what `brew install` and `brew test` do, for the few words that ours uses.
# usage: ruby homebrew.rb FORMULA SYSTEM CPU [PREFIX]
# It prints the address of the archive after checking its checksum. With a prefix, it also installs and tests.
require "digest"
require "fileutils"
require "open-uri"
require "pathname"
require "tmpdir"

FORMULA, SYSTEM, CPU, PREFIX = ARGV

class Pathname
  def install(files)
    mkpath
    FileUtils.mv(files, self)
  end
end

class Formula
  FIELDS = {}

  %i[desc homepage version url sha256].each do |field|
    define_singleton_method(field) { |value| FIELDS[field] = value }
  end

  %w[macos linux arm intel].each do |platform|
    define_singleton_method("on_#{platform}") { |&block| block.call if [SYSTEM, CPU].include?(platform) }
  end

  def self.test(&block) = define_method(:test, &block)
  def prefix = Pathname.new(PREFIX)
  def bin = prefix / "bin"
  def system(*command) = Kernel.system(*command.map(&:to_s), out: :err, exception: true)
end

load FORMULA
url = URI(Formula::FIELDS.fetch(:url))
archive = url.scheme == "file" ? File.binread(URI::DEFAULT_PARSER.unescape(url.path)) : url.read
abort "the checksum differs" if Digest::SHA256.hexdigest(archive) != Formula::FIELDS.fetch(:sha256)
puts url
exit unless PREFIX

formula = Tuiharness.new
Dir.mktmpdir do |stage|
  File.binwrite("#{stage}/archive", archive)
  formula.system("tar", "-xzf", "#{stage}/archive", "-C", stage)
  Dir.chdir(Dir["#{stage}/*/"].first) { formula.install }
end
formula.test

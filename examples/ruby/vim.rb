# Any language with a C interface needs only two functions: ruby vim.rb PATH_TO/libtuiharness.so
require "fiddle/import"
require "json"

module Tui
  extend Fiddle::Importer
  dlload ARGV.fetch(0, "libtuiharness.so")
  extern "char *tuih_call(const char *, const char *)"
  extern "void tuih_free(char *)"

  def self.call(method, **params)
    pointer = tuih_call(method, JSON.generate(params))
    reply = JSON.parse(pointer.to_s)
    tuih_free(pointer)
    reply["ok"] ? reply["result"] : raise(reply["error"]["message"])
  end
end

vim = Tui.call("spawn", command: "vim", args: ["--clean", "-n"])["session"]
Tui.call("send", session: vim, text: "ihello")
puts Tui.call("wait", session: vim, text: "hello")["screen"]["lines"][0]
Tui.call("close", session: vim)

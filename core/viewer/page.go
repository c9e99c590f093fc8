// Package viewer makes the two web pages, that of a trace and that of the live view, and a trace as Markdown.
//
// Both pages are one app, whose source is in web/. A page is one file that loads nothing else: page.go puts it
// together, with the modules that link.go has joined. screens.go gives frames the form in which the app draws them,
// and web/types.ts describes all of the data from the app's side.
package viewer

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html"
	"strings"
	"sync"
)

//go:embed web/*/*.mjs web/*/*.css web/*/*.html
var web embed.FS

// readWeb returns a file of the app. A browser drops carriage returns before it checks a hash, so they are dropped
// here too, in case the checkout has them.
func readWeb(path string) string {
	content, err := web.ReadFile("web/" + path)
	if err != nil {
		panic(err) // The app names a file that it does not have.
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// app is the code of one page.
type app struct{ body, style, script string }

// loadApp reads the page whose own files are in a folder of web/.
func loadApp(folder string) app {
	return app{
		body:   readWeb(folder + "/page.html"),
		style:  readWeb("common/base.css") + readWeb("screen/screen.css") + readWeb(folder+"/page.css"),
		script: link(folder+"/main.mjs", readWeb),
	}
}

var (
	traceApp = sync.OnceValue(func() app { return loadApp("trace") })
	liveApp  = sync.OnceValue(func() app { return loadApp("live") })
)

// policy returns a Content Security Policy that allows only the app's own code. With trusted types, the browser
// refuses to parse any string as markup, so a program's output cannot become anything but text.
func (a app) policy(connectTo string) string {
	const policy = "default-src 'none'; script-src %s; style-src %s; img-src data:; connect-src %s; " +
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
	return fmt.Sprintf(policy, hashSource(a.script), hashSource(a.style), connectTo)
}

func hashSource(code string) string {
	sum := sha256.Sum256([]byte(code))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// pageLayout has an empty icon, which keeps the browser from asking for one.
const pageLayout = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
<body>
<noscript>This page needs JavaScript. A trace is also written as Markdown, beside its page.</noscript>
%s
<script type="application/json" id="data">%s</script>
<script type="module">%s</script>
</body>
</html>
`

// page takes data from encoding/json, which has escaped each "<" in it.
func (a app) page(title, policy string, data []byte) []byte {
	return fmt.Appendf(nil, pageLayout, policy, html.EscapeString(title), a.style, a.body, data, a.script)
}

// LivePage returns the page of the live view, and the Content Security Policy to serve it with.
func LivePage() (page []byte, policy string) {
	policy = liveApp().policy("'self'")
	// This directive counts only in a header.
	return liveApp().page("tuiharness", policy, []byte("null")), policy + "; frame-ancestors 'none'"
}

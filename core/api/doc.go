// Package api is the method table. Every front end calls the core through it, with JSON in and out.
//
// A method is one file here: a struct for its parameters, a type for its result, a handler, and an init
// function that registers them. The handler calls the package that does the work. The doc comments and the
// tags of the fields become the reference and the bindings' types:
//
//	default:"80"         the value of an absent parameter, which package decode fills in
//	otherwise:"…"        what an absent parameter means, where that is not one fixed value
//	required:"true"      a parameter that must be given, which package decode checks; use a pointer if 0 is valid
//	enum:"dark,light"    the values of a string, which the handler checks as it looks one up
//	format:"path"        a string that the bindings also take as a path object; "pattern" is for a regex
//	binding:"argument"   an optional parameter that a bound method takes by position; with "omit", it lacks it
//	listed:"false"       a parameter that only the bindings give, which the reference and their types leave out
//	nullable:"false"     a pointer in a result that is never null
//
// The rest of the package is what all methods share: table.go has the table, and client.go, target.go and call.go
// run a request. Package registry keeps the handles, package param has the parameters that need checking, and package
// channel makes calls without blocking.
package api

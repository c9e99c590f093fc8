package text

import (
	"go/format"
	"log"
)

// NewGoFile starts a generated file of a Go package.
func NewGoFile(packageName string) *File {
	file := new(File)
	file.Line("// %s\n\npackage %s", Notice, packageName)
	return file
}

// FormattedGo returns the file's source as gofmt lays it out.
func (f *File) FormattedGo() string {
	source, err := format.Source([]byte(f.String()))
	if err != nil {
		log.Fatalf("the generated Go is malformed: %v\n%s", err, f.String())
	}
	return string(source)
}

package mcp

import (
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// argumentHelp has the descriptions of arguments by name. A field of an argument is named as in "mouse.row".
// These are not struct tags, so that they can be built from the defaults that they state.
type argumentHelp map[string]string

// argumentValues has the values that the schema offers for arguments, which are named as in argumentHelp. A call is
// not checked against them, so an argument such as a key or a signal also takes the values that are not listed.
type argumentValues map[string][]string

// schemaFor returns the JSON schema of a tool's arguments. It panics if A or the help is malformed: both are
// fixed in the source, so any test finds that.
func schemaFor[A any](helps []argumentHelp, enums []argumentValues) *jsonschema.Schema {
	schema, err := jsonschema.For[A](nil)
	if err != nil {
		panic(err)
	}
	dropNull(schema)
	for _, help := range helps {
		for path, description := range help {
			propertyAt(schema, path).Description = description
		}
	}
	for _, enum := range enums {
		enum.addTo(schema)
	}
	return schema
}

func (a argumentValues) addTo(schema *jsonschema.Schema) {
	for path, values := range a {
		property := propertyAt(schema, path)
		for _, value := range values {
			property.Enum = append(property.Enum, value)
		}
	}
}

func propertyAt(schema *jsonschema.Schema, path string) *jsonschema.Schema {
	for name := range strings.SplitSeq(path, ".") {
		schema = schema.Properties[name]
		if schema == nil {
			panic(fmt.Sprintf("the tool has no argument %q", path))
		}
	}
	return schema
}

// dropNull turns each list of types, such as ["null", "integer"] for a pointer, into its last one. Several model
// providers refuse a list.
func dropNull(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if len(schema.Types) > 0 {
		schema.Type = schema.Types[len(schema.Types)-1]
		schema.Types = nil
	}
	for _, property := range schema.Properties {
		dropNull(property)
	}
	dropNull(schema.Items)
	dropNull(schema.AdditionalProperties)
}

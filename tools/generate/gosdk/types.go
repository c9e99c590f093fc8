package gosdk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent"
	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// structType says how an object's struct departs from the rule. All of its fields may be empty.
type structType struct {
	name string
	omit []string
	// fieldNames replace the names of some fields.
	fieldNames map[string]string
	// extra declares a field that the SDK fills in itself.
	extra string
}

var (
	look   = schema.ObjectOf[api.Look]()
	node   = schema.ObjectOf[api.Node]()
	bounds = schema.ObjectOf[element.Bounds]()
	modes  = schema.ObjectOf[screen.Modes]()
)

// handWrappedResults are the results that the hand-written methods return. Those of bound methods, and all
// objects inside either, get a struct without being listed.
var handWrappedResults = []*schema.Object{
	schema.ObjectOf[api.SessionInfo](),
	schema.ObjectOf[api.DetectResult](),
	schema.ObjectOf[api.ExecResult](),
	schema.ObjectOf[api.StepResult](),
	schema.ObjectOf[api.Update](),
	schema.ObjectOf[model.Request](),
}

var structTypes = map[*schema.Object]structType{
	look:                                {name: "Screen"},
	node:                                {name: "Element"},
	schema.ObjectOf[api.DetectResult](): {name: "Detected"},
	schema.ObjectOf[api.Update]():       {omit: []string{"dump"}},
	schema.ObjectOf[model.Request]():    {name: "ModelRequest"},
	schema.ObjectOf[agent.Work]():       {name: "Subagent"},
	// Create returns a Session too, so it has only what is known at the start.
	schema.ObjectOf[api.SessionInfo](): {
		name:       "Session",
		omit:       []string{"agent", "cwd", "emulator", "cols", "rows", "alternate"},
		fieldNames: map[string]string{"session": "Handle"},
		extra:      "// ID names the session in the methods of Client.\nID string `json:\"id\"`",
	},
}

// sharedStructs has the objects that are decoded into the struct of another. The SDK has one type for a
// screen and one for an element.
var sharedStructs = map[*schema.Object]*schema.Object{
	schema.ObjectOf[screen.Screen]():   look,
	schema.ObjectOf[element.Element](): node,
}

func structName(object *schema.Object) string {
	object = cmp.Or(sharedStructs[object], object)
	return cmp.Or(structTypes[object].name, object.Name)
}

// withStructs appends an object and those inside it to found, unless they need no struct of their own.
func withStructs(found []*schema.Object, object *schema.Object) []*schema.Object {
	object = cmp.Or(sharedStructs[object], object)
	if object == nil || object == bounds || object == modes {
		return found
	}
	if len(object.Fields) == 0 || slices.Contains(found, object) {
		return found
	}
	found = append(found, object)
	for _, field := range object.Fields {
		found = withStructs(found, field.Type.Innermost().Object)
	}
	return found
}

func typesFile(methods []schema.Method) string {
	var objects []*schema.Object
	for _, object := range handWrappedResults {
		objects = withStructs(objects, object)
	}
	for _, method := range methods {
		objects = withStructs(objects, method.Result)
	}
	file := text.NewGoFile("tuiharness")
	for _, object := range objects {
		file.Line("")
		file.Paragraph("// ", strings.Replace(object.Comment, object.Go.Name(), structName(object), 1))
		file.Line("type %s %s", structName(object), structBody(object))
	}
	return file.FormattedGo()
}

func structBody(object *schema.Object) string {
	described := structTypes[object]
	var body text.File
	body.Line("struct {")
	if described.extra != "" {
		body.Line("%s", described.extra)
	}
	for _, field := range object.Except(described.omit...) {
		name := cmp.Or(described.fieldNames[field.Name], field.GoName)
		comment := name + strings.TrimPrefix(field.GoComment(), field.GoName)
		body.Paragraph("// ", strings.ReplaceAll(comment, " null", " nil"))
		body.Line("%s %s `json:%q`", name, goType(field.Type), field.Tag)
	}
	return body.String() + "}"
}

var simpleTypes = map[schema.Kind]string{
	schema.String:   "string",
	schema.Boolean:  "bool",
	schema.Number:   "float64",
	schema.Duration: "int",
	schema.Bytes:    "[]byte",
}

func goType(t schema.Type) string {
	switch {
	case t.Nullable:
		t.Nullable = false
		return "*" + goType(t)
	case t.Kind == schema.List:
		return "[]" + goType(*t.Element)
	case t.Kind == schema.Map:
		return "map[string]" + goType(*t.Element)
	case t.Kind == schema.Integer:
		return t.Go.Kind().String()
	case t.Object == modes:
		return "map[string]any"
	case t.Object == bounds:
		return structBody(bounds) // The released Element has it as a struct without a name.
	case t.Kind == schema.Struct:
		return structName(t.Object)
	default:
		return cmp.Or(simpleTypes[t.Kind], "any")
	}
}

package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// tool is what a model is told about a tool.
type tool struct {
	name        string
	title       string
	hints       sdk.ToolAnnotations
	description string
	// help describes the arguments. Their names and types come from the struct that the tool's handler takes.
	help []argumentHelp
	// enums lists the values of the arguments that name a choice.
	enums []argumentValues
}

// These hints tell a client how careful to be with a tool.
var (
	readOnly    = sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}
	openWorld   = sdk.ToolAnnotations{OpenWorldHint: new(true)}
	destructive = sdk.ToolAnnotations{DestructiveHint: new(true), IdempotentHint: true, OpenWorldHint: new(false)}
)

// request is one call of a tool.
type request struct {
	*Server
	ctx    context.Context
	client *sdk.ServerSession
}

// withImage is a result that comes with an image.
type withImage struct {
	result any
	png    []byte
}

// addTool registers a tool whose arguments are the fields of A. The model gets run's result as JSON.
func addTool[A any](s *Server, t tool, run func(request, *A) (any, error)) {
	t.hints.Title = t.title
	definition := &sdk.Tool{
		Name:        t.name,
		Title:       t.title,
		Description: t.description,
		InputSchema: schemaFor[A](t.help, t.enums),
		Annotations: &t.hints,
	}
	s.protocol.AddTool(definition, func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		r := request{Server: s, ctx: ctx, client: call.Session}
		result, err := runTool(r, call.Params.Arguments, run)
		if err != nil {
			return failureReply(err), nil // An error here would be one of the protocol, which the model never sees.
		}
		return successReply(result), nil
	})
}

// runTool decodes the arguments as strictly as the table does. The SDK's own check would refuse the nulls that
// some models send for what they leave out.
func runTool[A any](r request, arguments json.RawMessage, run func(request, *A) (any, error)) (_ any, err error) {
	defer fault.Recover(func(failure *fault.Error) { err = failure })
	args := new(A)
	if string(arguments) != "null" {
		if err := api.Decode(arguments, args); err != nil {
			return nil, explain("Invalid arguments: ", err)
		}
	}
	return run(r, args)
}

func failureReply(err error) *sdk.CallToolResult {
	text := &sdk.TextContent{Text: explain("", err).Error()}
	return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{text}}
}

// successReply has the result as one text block of JSON, indented as AgentCore indents it unless it is compact.
func successReply(result any) *sdk.CallToolResult {
	if illustrated, ok := result.(withImage); ok {
		reply := successReply(illustrated.result)
		reply.Content = append(reply.Content, &sdk.ImageContent{MIMEType: "image/png", Data: illustrated.png})
		return reply
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if !hasCompactLayout(result) {
		encoder.SetIndent("", "  ")
	}
	if err := encoder.Encode(result); err != nil {
		return failureReply(err)
	}
	text := &sdk.TextContent{Text: strings.TrimSpace(encoded.String())}
	return &sdk.CallToolResult{Content: []sdk.Content{text}}
}
